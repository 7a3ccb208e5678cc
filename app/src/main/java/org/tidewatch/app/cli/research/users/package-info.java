/** The command {@code embed-users}. */
@NullMarked
package org.tidewatch.app.cli.research.users;

import org.jspecify.annotations.NullMarked;
