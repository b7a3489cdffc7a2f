/** Files, standard streams and text formats, and the one way that bad input is reported. */
@NullMarked
package org.uetmodel.emu.io;

import org.jspecify.annotations.NullMarked;
