/** Reads posts and cells from xlsx files. */
@NullMarked
package org.tidewatch.ingest.archive.workbook;

import org.jspecify.annotations.NullMarked;
