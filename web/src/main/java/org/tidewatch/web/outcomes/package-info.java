/** Series from outside, such as helpline calls, and how a signal relates to them. */
@NullMarked
package org.tidewatch.web.outcomes;

import org.jspecify.annotations.NullMarked;
