/** Questions about a capture: what is in it, what configuration would take it, and whether a real NIC answered it rightly. */
@NullMarked
package org.uetmodel.emu.traffic;

import org.jspecify.annotations.NullMarked;
