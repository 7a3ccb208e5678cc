/** The records of single posts, and the samples and labels that are drawn from them. */
@NullMarked
package org.tidewatch.sink.evidence;

import org.jspecify.annotations.NullMarked;
