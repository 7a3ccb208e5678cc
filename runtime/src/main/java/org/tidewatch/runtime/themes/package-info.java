/** Finds the themes of a live run as its posts are stored, and those of a replay once all are counted. */
@NullMarked
package org.tidewatch.runtime.themes;

import org.jspecify.annotations.NullMarked;
