/** The Transport Security Sublayer: key derivation, seal and open. It knows no job or process, and returns no key bytes. */
@NullMarked
package org.uetmodel.security;

import org.jspecify.annotations.NullMarked;
