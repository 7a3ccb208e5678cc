/** The categories that a team has defined, their signals, and where those are counted. */
@NullMarked
package org.tidewatch.sink.categories;

import org.jspecify.annotations.NullMarked;
