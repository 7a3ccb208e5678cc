/** A live run: its sources, its chores, and requests to erase. */
@NullMarked
package org.tidewatch.runtime.live;

import org.jspecify.annotations.NullMarked;
