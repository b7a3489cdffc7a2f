/** What a replay produces: the summary, the verdicts and the other outputs. */
@NullMarked
package org.uetmodel.emu.replay;

import org.jspecify.annotations.NullMarked;
