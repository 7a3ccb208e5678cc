/** An archive by author, for the study of users: who wrote what and to whom, with no name passed on. */
@NullMarked
package org.tidewatch.ingest.authors;

import org.jspecify.annotations.NullMarked;
