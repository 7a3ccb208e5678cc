/** Commands that run spike detection by itself. */
@NullMarked
package org.tidewatch.app.cli.detect;

import org.jspecify.annotations.NullMarked;
