/** Reads posts from Parquet files. */
@NullMarked
package org.tidewatch.ingest.archive.parquet;

import org.jspecify.annotations.NullMarked;
