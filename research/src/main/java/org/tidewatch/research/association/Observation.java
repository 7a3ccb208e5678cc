package org.tidewatch.research.association;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One period as the model saw it.
 *
 * @param signals each at the first lag
 * @param withoutEvent the outcome less the event's estimated effect, in the periods that it touches
 * @param residual what neither the terms nor the past foretold, in standard deviations
 */
public record Observation(
        LocalDate date,
        LocalDate firstDay,
        LocalDate lastDay,
        double outcome,
        List<Double> signals,
        @Nullable Double withoutEvent,
        double residual) {}
