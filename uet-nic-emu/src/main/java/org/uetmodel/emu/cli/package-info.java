/** The {@code uet} command: options in, an exit status out. The work is done in the other packages. */
@NullMarked
package org.uetmodel.emu.cli;

import org.jspecify.annotations.NullMarked;
