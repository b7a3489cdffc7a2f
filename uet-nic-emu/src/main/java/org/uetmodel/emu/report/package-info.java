/** One self-contained HTML page about a replay. */
@NullMarked
package org.uetmodel.emu.report;

import org.jspecify.annotations.NullMarked;
