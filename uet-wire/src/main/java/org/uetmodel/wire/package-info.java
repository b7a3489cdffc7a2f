/** Views that read and write each Ultra Ethernet header in place, with the CRC and the code points. */
@NullMarked
package org.uetmodel.wire;

import org.jspecify.annotations.NullMarked;
