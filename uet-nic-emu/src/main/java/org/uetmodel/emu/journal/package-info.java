/** A lasting record of control calls and of frames that failed, in Chronicle Queue. It holds no key and no decrypted bytes. */
@NullMarked
package org.uetmodel.emu.journal;

import org.jspecify.annotations.NullMarked;
