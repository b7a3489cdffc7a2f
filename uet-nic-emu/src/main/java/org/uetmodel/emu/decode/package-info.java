/** Shows the headers of frames, with no configuration. One table of fields drives every format. */
@NullMarked
package org.uetmodel.emu.decode;

import org.jspecify.annotations.NullMarked;
