/** Runs a data set through the services, from an archive or from the demo's stream. */
@NullMarked
package org.tidewatch.runtime.pipeline;

import org.jspecify.annotations.NullMarked;
