/** Tokens, sessions and the audit log. */
@NullMarked
package org.tidewatch.sink.access;

import org.jspecify.annotations.NullMarked;
