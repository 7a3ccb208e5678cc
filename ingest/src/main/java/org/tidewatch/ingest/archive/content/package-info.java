/** A file's bytes and lines, unpacked within limits. */
@NullMarked
package org.tidewatch.ingest.archive.content;

import org.jspecify.annotations.NullMarked;
