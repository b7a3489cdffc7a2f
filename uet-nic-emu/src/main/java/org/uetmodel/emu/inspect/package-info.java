/** Questions about a configured NIC: what is on it, who can reach what, and why one frame fared as it did. */
@NullMarked
package org.uetmodel.emu.inspect;

import org.jspecify.annotations.NullMarked;
