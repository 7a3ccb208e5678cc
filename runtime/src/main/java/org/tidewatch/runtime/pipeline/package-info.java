/** Runs a data set through the services: what live runs, replays and the demo share, and the last two themselves. */
@NullMarked
package org.tidewatch.runtime.pipeline;

import org.jspecify.annotations.NullMarked;
