/** Gathers posts into a profile for each account, and profiles into the population that is studied. */
@NullMarked
package org.tidewatch.research.users.corpus;

import org.jspecify.annotations.NullMarked;
