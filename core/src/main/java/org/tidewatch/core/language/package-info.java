/** Finds a post's language from its text. */
@NullMarked
package org.tidewatch.core.language;

import org.jspecify.annotations.NullMarked;
