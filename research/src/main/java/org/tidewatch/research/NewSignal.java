package org.tidewatch.research;

import static org.tidewatch.research.ResearchSettings.LANGUAGE;
import static org.tidewatch.research.ResearchSettings.NAME;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.CustomSignal.Label;
import org.tidewatch.scorer.custom.CustomSignal.Output;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.Origin;

/**
 * What the user says of a signal that a service is to make.
 *
 * @param languages those that it is to read; empty for all that its model reads
 * @param query what a post must match to be scored; null for every post
 * @param remake a command that makes it again; may be empty
 */
public record NewSignal(
        String name,
        String description,
        List<String> languages,
        @Nullable String query,
        String remake) {
    /** Refuses what a finished signal would refuse, by making a trial one. */
    public NewSignal {
        Checks.parsed(NAME, () -> {
            CustomSignal.requireName(name);
            return new CustomSignal(
                    name,
                    description,
                    Output.PLAIN,
                    List.of(new Label("any", 0)),
                    languages.isEmpty() ? List.of(CustomSignal.ANY_LANGUAGE) : languages,
                    query,
                    new Method.Asked(Method.Asked.CHAT, "any", List.of("any"), Map.of()),
                    Origin.UNKNOWN);
        });
    }

    public static NewSignal named(String name) {
        return new NewSignal(name, "", List.of(), null, "");
    }

    /** Those that were named, or else the model's. */
    public List<String> languagesGiven(List<String> ofModel) {
        Checks.require(
                ofModel.contains(CustomSignal.ANY_LANGUAGE) || ofModel.containsAll(languages),
                LANGUAGE,
                ("The model reads only %s, so its scores for " + LANGUAGE
                                + " %s would mean nothing. Name another model.")
                        .formatted(String.join(", ", ofModel), String.join(",", languages)));
        return languages.isEmpty() ? ofModel : languages;
    }

    /** The words and the details are those of its {@link Origin}. */
    public CustomSignal with(
            Output output,
            List<Label> labels,
            List<String> ofModel,
            Method method,
            Map<String, List<String>> words,
            Map<String, String> details) {
        return new CustomSignal(
                name,
                description,
                output,
                labels,
                languagesGiven(ofModel),
                query,
                method,
                new Origin(remake, words, details));
    }
}
