/** A NIC on Linux interfaces: the link, neighbour discovery, the control socket, and the loop that joins them. */
@NullMarked
package org.uetmodel.emu.live;

import org.jspecify.annotations.NullMarked;
