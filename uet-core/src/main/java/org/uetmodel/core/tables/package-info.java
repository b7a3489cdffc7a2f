/** What the data plane reads. One control thread at a time writes these tables; any number of readers use them without a lock. */
@NullMarked
package org.uetmodel.core.tables;

import org.jspecify.annotations.NullMarked;
