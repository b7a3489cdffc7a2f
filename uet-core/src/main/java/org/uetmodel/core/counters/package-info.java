/** Counters of 64 bits that only rise. Each has one writer, and any thread may read it. */
@NullMarked
package org.uetmodel.core.counters;

import org.jspecify.annotations.NullMarked;
