/** Alerts, the episodes that group them, and their explanations. */
@NullMarked
package org.tidewatch.sink.alerts;

import org.jspecify.annotations.NullMarked;
