/** Views that read and write each UET 1.0 header in place, the layers around them, and the code points. All big-endian. */
@NullMarked
package org.uetmodel.wire;

import org.jspecify.annotations.NullMarked;
