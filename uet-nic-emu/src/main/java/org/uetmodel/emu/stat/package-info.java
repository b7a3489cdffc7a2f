/** Counters in a mapped file that other processes read while traffic runs. */
@NullMarked
package org.uetmodel.emu.stat;

import org.jspecify.annotations.NullMarked;
