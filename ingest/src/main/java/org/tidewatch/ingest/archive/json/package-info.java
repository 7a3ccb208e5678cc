/** Reads posts from JSON and JSON Lines. */
@NullMarked
package org.tidewatch.ingest.archive.json;

import org.jspecify.annotations.NullMarked;
