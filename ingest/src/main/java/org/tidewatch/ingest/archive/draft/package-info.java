/** The rules that turn a row's or an object's fields into a post, whatever the file's format. */
@NullMarked
package org.tidewatch.ingest.archive.draft;

import org.jspecify.annotations.NullMarked;
