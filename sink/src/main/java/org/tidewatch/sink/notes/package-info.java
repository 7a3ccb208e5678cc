/** What the team writes: notes on charts, triage and the words of bulletins. */
@NullMarked
package org.tidewatch.sink.notes;

import org.jspecify.annotations.NullMarked;
