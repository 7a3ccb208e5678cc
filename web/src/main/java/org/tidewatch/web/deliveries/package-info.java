/** Routes for the messages that were sent about alerts. */
@NullMarked
package org.tidewatch.web.deliveries;

import org.jspecify.annotations.NullMarked;
