/** The one HTTP client, and the one rule for trying again. */
@NullMarked
package org.tidewatch.core.http;

import org.jspecify.annotations.NullMarked;
