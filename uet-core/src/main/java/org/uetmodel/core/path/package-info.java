/** The one table that says how to reach each peer. */
@NullMarked
package org.uetmodel.core.path;

import org.jspecify.annotations.NullMarked;
