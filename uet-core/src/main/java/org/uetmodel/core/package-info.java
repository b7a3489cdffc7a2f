/** What every part of the NIC shares: the way that a control call fails. */
@NullMarked
package org.uetmodel.core;

import org.jspecify.annotations.NullMarked;
