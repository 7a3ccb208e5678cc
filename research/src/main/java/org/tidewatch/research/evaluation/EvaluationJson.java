package org.tidewatch.research.evaluation;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;

/** A report for programs to read, with names in snake case as in the HTTP API. */
public final class EvaluationJson {
    private static final ObjectMapper MAPPER =
            new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);

    private EvaluationJson() {}

    public static String of(EvaluationResult report) {
        return MAPPER.valueToTree(report).toPrettyString();
    }
}
