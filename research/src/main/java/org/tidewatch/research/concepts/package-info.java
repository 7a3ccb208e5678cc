/** Concepts that words define: distributed dictionaries, semantic axes, and the association test along an axis. */
@NullMarked
package org.tidewatch.research.concepts;

import org.jspecify.annotations.NullMarked;
