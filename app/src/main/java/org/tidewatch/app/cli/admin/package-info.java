/** Commands that look after an installation. */
@NullMarked
package org.tidewatch.app.cli.admin;

import org.jspecify.annotations.NullMarked;
