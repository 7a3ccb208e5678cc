/** The real Kafka, Flink and PostgreSQL, run by this process on loopback. */
@NullMarked
package org.tidewatch.runtime.embedded;

import org.jspecify.annotations.NullMarked;
