/** The state of a live run's collection, and the messages that wait to be sent. */
@NullMarked
package org.tidewatch.sink.live;

import org.jspecify.annotations.NullMarked;
