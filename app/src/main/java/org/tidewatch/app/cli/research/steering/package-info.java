/** The command {@code steer}. */
@NullMarked
package org.tidewatch.app.cli.research.steering;

import org.jspecify.annotations.NullMarked;
