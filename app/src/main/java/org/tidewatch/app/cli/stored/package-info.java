/** Commands that list, show, delete and export stored data sets. */
@NullMarked
package org.tidewatch.app.cli.stored;

import org.jspecify.annotations.NullMarked;
