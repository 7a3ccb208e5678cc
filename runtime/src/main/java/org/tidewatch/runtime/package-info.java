/** Runs Tidewatch: its services, live runs, replays and backups. It knows no command line. */
@NullMarked
package org.tidewatch.runtime;

import org.jspecify.annotations.NullMarked;
