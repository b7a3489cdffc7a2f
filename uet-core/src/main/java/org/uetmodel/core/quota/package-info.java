/** The rdma cgroup controller, with the kernel's files and rules. It knows resource types only by the names that devices declare. */
@NullMarked
package org.uetmodel.core.quota;

import org.jspecify.annotations.NullMarked;
