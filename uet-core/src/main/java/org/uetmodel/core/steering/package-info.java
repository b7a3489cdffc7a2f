/** The checks that decide where a frame goes: classify, which changes nothing, then commit. */
@NullMarked
package org.uetmodel.core.steering;

import org.jspecify.annotations.NullMarked;
