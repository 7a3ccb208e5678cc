/** The command line: its entry here, and below it one class for each command. */
@NullMarked
package org.tidewatch.app.cli;

import org.jspecify.annotations.NullMarked;
