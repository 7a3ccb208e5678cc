/** Alerts, and the episodes that group them. */
@NullMarked
package org.tidewatch.core.alert;

import org.jspecify.annotations.NullMarked;
