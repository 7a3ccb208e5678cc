/** Reads one dated series out of a table as people have it: an export, a list of days, or dates across columns. */
@NullMarked
package org.tidewatch.runtime.series;

import org.jspecify.annotations.NullMarked;
