/** What commands read and write: post files, output files, tables and progress. */
@NullMarked
package org.tidewatch.app.cli.io;

import org.jspecify.annotations.NullMarked;
