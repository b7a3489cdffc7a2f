/** The control plane: objects, privileges and quotas. Start at {@link org.uetmodel.core.verbs.Device}. Any thread may call; a refused call throws {@link org.uetmodel.core.ControlException} and changes nothing. */
@NullMarked
package org.uetmodel.core.verbs;

import org.jspecify.annotations.NullMarked;
