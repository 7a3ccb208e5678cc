/** Signals that users make: their files, and how their scores become decisions. */
@NullMarked
package org.tidewatch.scorer.custom;

import org.jspecify.annotations.NullMarked;
