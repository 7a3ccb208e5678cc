package org.tidewatch.app.cli.replay;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.ScoringSample;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that limit a replay's scoring to its topics and a sample. */
final class SampleOptions {
    @Option(
            names = "--score-sample",
            paramLabel = "SHARE",
            converter = Share.class,
            description =
                    "Scores every post of the topics, and for 'all' only this share, such as 1%%. With 0, only the topics.")
    private @Nullable Double rate;

    @Option(names = "--score-seed", paramLabel = "N", description = "Chooses that sample. Default: 1.")
    private @Nullable Long seed;

    static final class Share implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            try {
                return ScoringSample.rateOf(text);
            } catch (TidewatchException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    /** Null to score every post. */
    @Nullable
    ScoringSample sample(Map<String, String> topics, boolean scoring) {
        if (rate == null) {
            refuseIf(seed != null, "--score-seed needs --score-sample");
            return null;
        }
        refuseIf(!scoring, "--score-sample does not go with --no-scoring");
        refuseIf(
                rate == 0 && topics.isEmpty(),
                "--score-sample 0 scores only the topics, and there is none. Add --topic");
        return new ScoringSample(rate, Objects.requireNonNullElse(seed, ScoringSample.USUAL_SEED));
    }

    private static void refuseIf(boolean wrong, String message) {
        if (wrong) {
            throw new InvalidRequest(ScoringSample.RATE, message);
        }
    }
}
