/** The commands that measure a concept from words: {@code dictionary} and {@code axis}. */
@NullMarked
package org.tidewatch.app.cli.research.concepts;

import org.jspecify.annotations.NullMarked;
