/** Times as files spell them. */
@NullMarked
package org.tidewatch.ingest.archive.time;

import org.jspecify.annotations.NullMarked;
