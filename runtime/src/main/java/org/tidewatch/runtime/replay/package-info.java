/** Replaying, inspecting, verifying and deleting, each from a request to a result. */
@NullMarked
package org.tidewatch.runtime.replay;

import org.jspecify.annotations.NullMarked;
