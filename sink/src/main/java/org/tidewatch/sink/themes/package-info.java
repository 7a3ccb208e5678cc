/** The themes of each day and hour, what they are found from in a live run, and the team's mutes. */
@NullMarked
package org.tidewatch.sink.themes;

import org.jspecify.annotations.NullMarked;
