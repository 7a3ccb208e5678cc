/** Counts the posts that are still held with a new version of a series, to learn how it differs from earlier ones. */
@NullMarked
package org.tidewatch.core.compare;

import org.jspecify.annotations.NullMarked;
