/** Tells a crowd from a ring of accounts that post one template. Findings are figures, and name no account. */
@NullMarked
package org.tidewatch.core.coordination;

import org.jspecify.annotations.NullMarked;
