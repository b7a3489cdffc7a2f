/** Runs frames through a device on one thread or several, as agents joined by single-producer rings. */
@NullMarked
package org.uetmodel.emu.pipeline;

import org.jspecify.annotations.NullMarked;
