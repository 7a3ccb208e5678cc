/** The queued work that makes a team's own signals. */
@NullMarked
package org.tidewatch.runtime.categories;

import org.jspecify.annotations.NullMarked;
