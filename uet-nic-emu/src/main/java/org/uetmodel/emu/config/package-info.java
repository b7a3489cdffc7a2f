/** Turns a YAML file into a running device, through the public control API alone. */
@NullMarked
package org.uetmodel.emu.config;

import org.jspecify.annotations.NullMarked;
