/** Commands that start services and keep them running, or act on a running installation. */
@NullMarked
package org.tidewatch.app.cli.live;

import org.jspecify.annotations.NullMarked;
