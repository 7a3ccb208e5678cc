package org.tidewatch.core.alert;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.tidewatch.core.alert.Finding.Concern;
import org.tidewatch.core.signal.Measures;

/** Finds the kind of one series' rise in one bucket, once {@link KindRules} has found too little ideation to decide. */
record ContentRules(SeriesView view, PostChecks checks) {
    static final String CASE = "suicide.case";
    static final String SADNESS = "emotion.sadness";
    static final String FEAR = "emotion.fear";
    private static final List<String> PREVENTIVE = List.of("suicide.prevention", "suicide.awareness", "suicide.coping");

    /** The fewest extra authors that make "many", as for an alert, and the fewest that make a signal lead. */
    static final int LEAST_MANY = 5;

    static final int LEAST_EXTRA = 8;

    // Each is a part of the rise. Most posts of a campaign tell of its stalls and runs, and not of suicide.
    private static final double EMOTION_IN_DISTRESS = 0.35;
    private static final double EMOTION_IN_DOUBT = 0.25;
    private static final double LITTLE_SADNESS = 0.15;
    private static final double ABOUT_SUICIDE = 0.25;
    private static final double ABOUT_SUICIDE_IN_CAMPAIGN = 0.15;

    // Each is a part of the rise in suicide-related posts. A death also brings posts on prevention.
    private static final double CASES_IN_COVERAGE = 0.3;
    private static final double PREVENTIVE_IN_CAMPAIGN = 0.55;

    // Each is a part of the rise that an item or a ring makes. Many posts about an item do not repeat it.
    private static final double PASSED_ON = 1.0 / 3;
    private static final double MUCH = 0.4;
    private static final double MOST = 0.55;
    private static final double NEARLY_ALL = 1 - EMOTION_IN_DOUBT;

    Finding find() {
        return death().or(this::feeling)
                .or(this::campaign)
                .or(() -> checks.ring(MOST))
                .or(() -> checks.item(MUCH))
                .or(this::passedOn)
                .orElseGet(() -> Finding.unclear(
                        view.sentence(
                                CASE,
                                view.tally("wrote of suicide", Measures.SUICIDE_RELATED) + ", which fits no kind; "
                                        + checks.whatWasFound()),
                        concernOr(Concern.NONE)));
    }

    /** It comes before the feelings, as sadness after a death is grief. */
    private Optional<Finding> death() {
        if (isAboutSuicide() && view.clear(CASE) >= CASES_IN_COVERAGE * related()) {
            return Optional.of(new Finding(
                    EpisodeKind.DEATH,
                    view.sentence(CASE, view.tally("reported a death by suicide", CASE)),
                    Concern.SUICIDE));
        }
        boolean otherwise = emotion().equals(FEAR)
                || (isAboutSuicide() && isCampaign())
                || checks.ring(MOST).isPresent();
        return checks.mourning()
                .filter(evidence -> !otherwise)
                .map(evidence -> new Finding(EpisodeKind.DEATH, evidence, concernOr(Concern.NONE)));
    }

    private Optional<Finding> feeling() {
        String emotion = emotion();
        // Posts on prevention often sound sad, so only what they cannot account for counts.
        double feeling = view.clear(emotion) - (isCampaign() ? preventive() / 2 : 0);
        // A chain letter or a smear often sounds afraid.
        boolean scare = emotion.equals(FEAR) && checks.isOneWording(NEARLY_ALL);
        // One text of a script may sound sad. That settles a doubt, but never overrules distress.
        boolean scripted = feeling < EMOTION_IN_DISTRESS * view.size() && checks.isScripted(NEARLY_ALL);
        if (scare || scripted || feeling < Math.max(LEAST_MANY, EMOTION_IN_DOUBT * view.size())) {
            return Optional.empty();
        }
        String felt = view.tally("showed " + labelOf(emotion), emotion);
        Concern concern = concernOr(Concern.DISTRESS);
        if (feeling < Math.max(LEAST_EXTRA, EMOTION_IN_DISTRESS * view.size())
                || checks.item(MOST).isPresent()) {
            return Optional.of(
                    Finding.unclear(view.sentence(emotion, felt + ", so distress cannot be ruled out"), concern));
        }
        return Optional.of(new Finding(EpisodeKind.DISTRESS, view.sentence(emotion, felt), concern));
    }

    private Optional<Finding> campaign() {
        if (!isCampaign() || checks.item(MOST).isPresent()) {
            return Optional.empty();
        }
        String tallies = PREVENTIVE.stream()
                .filter(signal -> view.extra(signal) >= 1)
                .map(signal -> view.tally("wrote of " + labelOf(signal), signal))
                .collect(Collectors.joining(", "));
        return Optional.of(new Finding(
                EpisodeKind.CAMPAIGN,
                view.sentence(CASE, tallies + ", and " + view.tally("reported a death", CASE)),
                Concern.SUICIDE));
    }

    /** People in distress share hashtags and phrases too, so a little sadness rules out this weakest evidence. */
    private Optional<Finding> passedOn() {
        return checks.passedOn(PASSED_ON)
                .filter(found -> view.clear(SADNESS) < Math.max(LEAST_MANY, LITTLE_SADNESS * view.size()));
    }

    private boolean isCampaign() {
        return related() >= Math.max(LEAST_MANY, ABOUT_SUICIDE_IN_CAMPAIGN * view.size())
                && preventive() >= PREVENTIVE_IN_CAMPAIGN * related()
                && view.extra(CASE) < CASES_IN_COVERAGE * related();
    }

    private boolean isAboutSuicide() {
        return related() >= Math.max(LEAST_EXTRA, ABOUT_SUICIDE * view.size());
    }

    private Concern concernOr(Concern otherwise) {
        return isAboutSuicide() ? Concern.SUICIDE : otherwise;
    }

    private double related() {
        return view.clear(Measures.SUICIDE_RELATED);
    }

    private double preventive() {
        return PREVENTIVE.stream().mapToDouble(view::extra).sum();
    }

    private String emotion() {
        return view.clear(SADNESS) >= view.clear(FEAR) ? SADNESS : FEAR;
    }

    private static String labelOf(String signal) {
        return signal.substring(signal.indexOf('.') + 1);
    }
}
