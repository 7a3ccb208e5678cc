package org.tidewatch.research.association;

import static org.tidewatch.research.ResearchSettings.ARMA;
import static org.tidewatch.research.ResearchSettings.EVENT;
import static org.tidewatch.research.ResearchSettings.LAGS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.research.Checks;
import org.tidewatch.research.association.Alignment.Row;
import org.tidewatch.research.association.AssociationRequest.Arma;

/** An outcome related to signals, to an event, or to both in one model. */
public final class Association {
    private static final int MOST_TERMS = 120;

    final AssociationRequest question;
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
     * @param signals none to measure only the event
     * @param covariates series that are allowed for, in the outcome's own period
     * @throws TidewatchException if these series cannot answer the question
     */
    public static Association run(
            AssociationRequest request, List<DatedSeries> signals, List<DatedSeries> covariates, DatedSeries outcome) {
        Checks.require(!signals.isEmpty() || request.event() != null, EVENT, "Give a signal, or an " + EVENT);
        Checks.require(
                signals.size() * request.lags().size() + covariates.size() <= MOST_TERMS,
                LAGS,
                "A model takes at most " + MOST_TERMS + " lags and covariates, over all its signals");
        return new Association(Alignment.of(signals, covariates, outcome, request), request);
    }

    private Association(Alignment aligned, AssociationRequest question) {
        this.question = question;
        this.aligned = aligned;
        Arma arma = question.arma();
        if (arma != null && arma.weekly() > 0 && !aligned.timeline().isDaily()) {
            throw new TidewatchException("The third order of " + ARMA + " is for daily outcomes only");
        }
        terms = new Terms(aligned, question);
        NegativeBinomial counts = question.counts() ? terms.ofCounts() : null;
        design = counts == null ? terms.design() : counts.linearised();
        if (arma == null) {
            fit = Averaging.fit(design, aligned.timeline().isDaily());
        } else {
            fit = counts != null && arma.size() == 0 ? counts.independent() : MaximumLikelihood.fit(design, arma);
        }
        estimator = new Effects(aligned, question, terms, design, fit);
        effects = estimator.all();
        surprises = fit.likeliest.surprises(design);
    }

    public List<Effect> effects() {
        return effects;
    }

    /** What the holidays and the covariates go with. */
    public List<Effect> allowedFor() {
        return estimator.allowedFor();
    }

    public List<String> signalNames() {
        return aligned.signals().stream().map(DatedSeries::name).toList();
    }

    public List<Observation> observations() {
        return IntStream.range(0, surprises.length).mapToObj(this::observation).toList();
    }

    public String title() {
        return aligned.outcome().name()
                + (aligned.signals().isEmpty() ? "" : " and " + String.join(", ", signalNames()))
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
        if (aligned.signals().stream().anyMatch(signal -> !signal.percent() && signal.spacing() == 1)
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
                + (aligned.signals().isEmpty()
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
                IntStream.range(0, row.signals().size()).mapToObj(row::signal).toList(),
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
                + (aligned.leftOut() == 0
                        ? ""
                        : " Left out for lack of the signal"
                                + (aligned.covariates().isEmpty() ? ": " : " or a covariate: ") + aligned.leftOut()
                                + ".");
    }

    private String describeModel() {
        var parts = new ArrayList<>(terms.allowedFor());
        parts.add(
                "errors that follow " + fit.likeliest.errors.arma + (question.arma() == null ? " and may drift" : ""));
        return (question.counts() ? "A negative-binomial model of the counts. " : "") + "Allows for "
                + String.join(", ", parts) + ".";
    }
}
