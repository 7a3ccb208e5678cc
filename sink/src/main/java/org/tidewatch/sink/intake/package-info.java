/** What comes in from Kafka, and how far it has been stored. */
@NullMarked
package org.tidewatch.sink.intake;

import org.jspecify.annotations.NullMarked;
