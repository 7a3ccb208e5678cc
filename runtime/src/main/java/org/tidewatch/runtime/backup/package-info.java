/** Saves an installation in one file, and sets it up again from that file. */
@NullMarked
package org.tidewatch.runtime.backup;

import org.jspecify.annotations.NullMarked;
