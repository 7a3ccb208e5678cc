package org.tidewatch.research.association;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.Json;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.core.time.Period;
import org.tidewatch.research.association.AssociationRequest.Arma;
import org.tidewatch.research.association.AssociationRequest.Dated;
import org.tidewatch.research.association.AssociationRequest.Event;

/** Against the references that training/fixtures/association_references.py makes. */
class StatsmodelsTest {
    private static final double TOLERANCE = 1e-4;

    @Test
    void namedErrorsGiveTheCoefficientsAndStandardErrorsOfSarimax() throws IOException {
        JsonNode cases = references().get("sarimax");
        assertThat(cases.size()).isEqualTo(6);
        for (JsonNode reference : cases) {
            List<Effect> effects = Invented.associate(
                            question(reference), series(reference, "signal"), series(reference, "outcome"))
                    .effects();
            assertThat(effects).hasSize(reference.get("effects").size());
            for (Effect effect : effects) {
                double[] theirs = numbers(reference.get("effects").get(effect.term()));
                String name = reference.get("arma") + " " + effect.term();
                // Absolute, and stricter for small figures. The excess is a sum over many periods.
                double scale = effect.term().equals(Effects.EXCESS) ? theirs[1] : Math.min(1, theirs[1]);
                assertThat(new double[] {effect.coefficient(), effect.standardError()})
                        .as(name)
                        .containsExactly(Arrays.copyOf(theirs, 2), within(TOLERANCE * scale));
                assertThat(new double[] {effect.p(), effect.adjustedP()})
                        .as(name)
                        .containsExactly(Arrays.copyOfRange(theirs, 2, 4), within(TOLERANCE));
            }
        }
    }

    @Test
    void severalSignalsACovariateAndHolidaysMatchSarimaxAndTheNegativeBinomial() throws IOException {
        JsonNode cases = references().get("several");
        assertThat(cases.size()).isEqualTo(3);
        for (JsonNode reference : cases) {
            Association association = Association.run(
                    question(reference),
                    List.of(named(reference, "news"), named(reference, "coping")),
                    List.of(named(reference, "heat")),
                    series(reference, "outcome"));
            List<Effect> effects = Stream.concat(association.effects().stream(), association.allowedFor().stream())
                    .toList();

            assertThat(effects).hasSize(reference.get("effects").size());
            for (Effect effect : effects) {
                double[] theirs = numbers(reference.get("effects").get(effect.term()));
                assertThat(new double[] {effect.coefficient(), effect.standardError()})
                        .as(effect.term())
                        .containsExactly(theirs, within(TOLERANCE * Math.min(1, 10 * theirs[1])));
            }
        }
    }

    private static DatedSeries named(JsonNode reference, String name) {
        return new DatedSeries(name, name, false, false, series(reference, name).values());
    }

    @Test
    void aCellOfTheDefaultIsGeneralisedLeastSquaresWithDrift() throws IOException {
        JsonNode reference = references().get("drifting");
        AssociationRequest question = question(reference);
        Design design = new Terms(
                        Invented.align(series(reference, "signal"), series(reference, "outcome"), question), question)
                .design();
        double[] ar = numbers(reference.get("ar"));
        var errors = new ErrorModel(
                new Arma(2, 0, 0),
                Math.asin(ar[0] / (1 - ar[1])),
                Math.asin(ar[1]),
                Math.atan(Math.sqrt(reference.get("drift").asDouble())));

        var fit = new LeastSquares(design, errors);

        int at = design.terms.indexOf("lag 0");
        assertThat(new double[] {
                    fit.coefficients.get(at),
                    Math.sqrt(fit.covariance(fit.freedom()).get(at, at))
                })
                .containsExactly(numbers(reference.get("effect")), within(1e-5));
    }

    private static AssociationRequest question(JsonNode reference) {
        double[] orders = numbers(reference.path("arma"));
        return new AssociationRequest(
                DoubleStream.of(numbers(reference.get("lags")))
                        .mapToObj(lag -> (int) lag)
                        .toList(),
                null,
                reference.has("event")
                        ? new Event(
                                Invented.MONDAY.plusDays(reference.get("event").asInt()), null)
                        : null,
                Period.ALWAYS,
                Dated.START,
                false,
                reference.path("log").asBoolean(),
                reference.path("counts").asBoolean(),
                true,
                true,
                reference.path("holidays").textValue(),
                reference.get("season").asInt(),
                orders.length == 0 ? null : new Arma((int) orders[0], (int) orders[1], (int) orders[2]));
    }

    private static DatedSeries series(JsonNode reference, String name) {
        return Invented.series(reference.get("step").asInt(), numbers(reference.get(name)));
    }

    private static double[] numbers(JsonNode array) {
        return array.valueStream()
                .mapToDouble(number -> number.asDouble(Double.NaN))
                .toArray();
    }

    private static JsonNode references() throws IOException {
        try (InputStream in = StatsmodelsTest.class.getResourceAsStream("statsmodels.json")) {
            return Json.read(in.readAllBytes(), JsonNode.class);
        }
    }
}
