/** The layouts in which collection tools export posts, described as data. */
@NullMarked
package org.tidewatch.ingest.archive.tools;

import org.jspecify.annotations.NullMarked;
