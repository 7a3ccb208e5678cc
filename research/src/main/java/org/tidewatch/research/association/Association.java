package org.tidewatch.research.association;

import static org.tidewatch.research.ResearchSettings.ARMA;
import static org.tidewatch.research.ResearchSettings.EVENT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.research.Checks;
import org.tidewatch.research.association.Alignment.Row;
import org.tidewatch.research.association.AssociationRequest.Arma;

/** An outcome related to a signal, to an event, or to both in one model. */
public final class Association {
    final AssociationRequest question;
    final @Nullable DatedSeries signal;
    final Alignment aligned;
    final Effects estimator;

    private final Terms terms;
    private final Design design;
    private final Fit fit;
    private final List<Effect> effects;
    private final double[] surprises;

    /**
     * Fits the model.
     *
     * @param signal null to measure only the event
     * @throws TidewatchException if these series cannot answer the question
     */
    public static Association run(AssociationRequest request, @Nullable DatedSeries signal, DatedSeries outcome) {
        Checks.require(signal != null || request.event() != null, EVENT, "Give a signal, or an " + EVENT);
        return new Association(signal, outcome, request);
    }

    private Association(@Nullable DatedSeries signal, DatedSeries outcome, AssociationRequest question) {
        this.question = question;
        this.signal = signal;
        aligned = Alignment.of(signal, outcome, question);
        Arma arma = question.arma();
        if (arma != null && arma.weekly() > 0 && !aligned.timeline().isDaily()) {
            throw new TidewatchException("The third order of " + ARMA + " is for daily outcomes only");
        }
        terms = new Terms(aligned, question);
        design = terms.design();
        fit = arma == null ? Averaging.fit(design, aligned.timeline().isDaily()) : MaximumLikelihood.fit(design, arma);
        estimator = new Effects(aligned, question, terms, design, fit);
        effects = estimator.all(signal);
        surprises = fit.likeliest.surprises(design);
    }

    public List<Effect> effects() {
        return effects;
    }

    public List<Observation> observations() {
        return IntStream.range(0, surprises.length).mapToObj(this::observation).toList();
    }

    public String title() {
        return aligned.outcome().name()
                + (signal == null ? "" : " and " + signal.name())
                + (question.event() == null ? "" : " around " + question.event().first());
    }

    /** Each effect in words. */
    public List<String> sentences() {
        return effects.stream()
                .map(effect -> "%s: %s (%s to %s) %s; %s %s"
                        .formatted(
                                effect.term(),
                                NumberText.shown(effect.effect()),
                                NumberText.shown(effect.low()),
                                NumberText.shown(effect.high()),
                                effect.unit(),
                                isAdjusted() ? "adjusted p" : "p",
                                NumberText.probability(effect.adjustedP())))
                .toList();
    }

    List<String> basis() {
        var notes = new ArrayList<>(List.of(describeData(), describeModel()));
        if (signal != null
                && !signal.percent()
                && signal.spacing() == 1
                && !aligned.timeline().isDaily()) {
            notes.add("The signal is the mean of each %s's days, not their sum."
                    .formatted(aligned.timeline().periodName()));
        }
        return notes;
    }

    List<String> warnings() {
        return Warnings.of(aligned, question, design, surprises);
    }

    /** The data and the model in words, then any warnings. */
    public List<String> notes() {
        var notes = new ArrayList<>(basis());
        if (isAdjusted()) {
            notes.add(
                    "Each 95% interval stands alone. Judge by the adjusted p, which allows for testing several effects.");
        }
        warnings().forEach(warning -> notes.add("Warning: " + warning));
        notes.add("Association is not cause: "
                + (signal == null
                        ? "whatever else changed at that time is in these figures too."
                        : "news can move both series, and the outcome can move the signal."));
        return notes;
    }

    private boolean isAdjusted() {
        return effects.stream().anyMatch(effect -> effect.adjustedP() != effect.p());
    }

    private Observation observation(int at) {
        Row row = aligned.rows().get(at);
        return new Observation(
                row.date(),
                row.span().first(),
                row.span().last(),
                row.outcome().value(),
                row.signal().isEmpty() ? null : row.signal().get(0),
                estimator.isTouched(at) ? estimator.withoutEvent(at, 0) : null,
                surprises[at]);
    }

    private String describeData() {
        List<Row> rows = aligned.rows();
        int gaps = Arrays.stream(design.steps).sum() - rows.size();
        return "%d %ss from %s to %s, with %d missing between them."
                        .formatted(
                                rows.size(),
                                aligned.timeline().periodName(),
                                rows.get(0).span().first(),
                                rows.get(rows.size() - 1).span().last(),
                                gaps)
                + (aligned.leftOut() == 0 ? "" : " Left out for lack of the signal: " + aligned.leftOut() + ".");
    }

    private String describeModel() {
        var parts = new ArrayList<>(terms.allowedFor());
        parts.add(
                "errors that follow " + fit.likeliest.errors.arma + (question.arma() == null ? " and may drift" : ""));
        return "Allows for " + String.join(", ", parts) + ".";
    }
}
