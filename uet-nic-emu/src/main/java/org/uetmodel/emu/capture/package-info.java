/** Reads pcap and pcapng of any size in constant memory, and writes pcapng. */
@NullMarked
package org.uetmodel.emu.capture;

import org.jspecify.annotations.NullMarked;
