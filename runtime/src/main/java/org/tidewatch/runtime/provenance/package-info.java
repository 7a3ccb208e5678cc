/** What went into a replay and what came of it, so that it can be run again and compared. */
@NullMarked
package org.tidewatch.runtime.provenance;

import org.jspecify.annotations.NullMarked;
