/** Routes for episodes, their example posts and the team's triage. */
@NullMarked
package org.tidewatch.web.episodes;

import org.jspecify.annotations.NullMarked;
