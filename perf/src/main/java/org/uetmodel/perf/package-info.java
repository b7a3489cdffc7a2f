/** Benchmarks, and the programs that measure what JMH cannot. */
@NullMarked
package org.uetmodel.perf;

import org.jspecify.annotations.NullMarked;
