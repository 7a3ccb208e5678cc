/** A live run: its roles, their repeating chores, and requests to erase. */
@NullMarked
package org.tidewatch.runtime.live;

import org.jspecify.annotations.NullMarked;
