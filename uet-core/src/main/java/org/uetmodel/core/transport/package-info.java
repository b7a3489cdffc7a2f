/** PDS and SES: reliable delivery and the operations on memory. It does no I/O, takes time as an argument, and belongs to one thread. Users reach it through {@code verbs.Nic}. */
@NullMarked
package org.uetmodel.core.transport;

import org.jspecify.annotations.NullMarked;
