/** The commands that help to write a settings file. */
@NullMarked
package org.tidewatch.app.cli.setup;

import org.jspecify.annotations.NullMarked;
