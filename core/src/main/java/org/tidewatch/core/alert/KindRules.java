package org.tidewatch.core.alert;

import static java.util.Comparator.comparingDouble;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Episode.Member;
import org.tidewatch.core.explain.Explanation;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.report.PlainNames;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Bucket;

/**
 * Finds an episode's kind. What rose, in the counts, decides between distress, a death and a campaign. The checks of its
 * posts decide between an item and a ring. Distress is looked for first, on every day and in every series of the episode,
 * and a lesser sign of it rules out the kinds that would reassure.
 */
final class KindRules {
    private static final String IDEATION = "suicide.ideation";
    private static final String CASE = "suicide.case";
    private static final String SADNESS = "emotion.sadness";
    private static final String FEAR = "emotion.fear";
    private static final List<String> PREVENTIVE = List.of("suicide.prevention", "suicide.awareness", "suicide.coping");

    /** The fewest extra authors that make "many", as for an alert, and the fewest that make any other kind. */
    private static final int LEAST_IN_DISTRESS = 5;

    private static final int LEAST_EXTRA = 8;
    private static final int LEAST_SCORED = 15;

    /** The series of an episode that are searched for distress, beside those in which it alarmed. */
    private static final int MOST_SERIES = 8;

    // Each is a part of the rise. The model takes about one in a hundred posts on a death for ideation.
    private static final double IDEATION_IN_DISTRESS = 0.05;
    private static final double IDEATION_IN_DOUBT = 0.02;
    private static final double EMOTION_IN_DISTRESS = 0.35;
    private static final double EMOTION_IN_DOUBT = 0.25;
    private static final double MOST_UNSCORED = 0.4;
    private static final double ABOUT_SUICIDE = 0.25;

    // Each is a part of the rise in suicide-related posts. A death also brings posts on prevention.
    private static final double CASES_IN_COVERAGE = 0.3;
    private static final double PREVENTIVE_IN_CAMPAIGN = 0.55;

    record Finding(EpisodeKind kind, String evidence) {}

    private final Episode episode;
    private final Rises rises;
    private final PostChecks checks;
    private final Member subject;

    KindRules(Episode episode, Rises rises, @Nullable Explanation explanation) {
        this.episode = episode;
        this.rises = rises;
        this.checks = new PostChecks(explanation);
        this.subject = Peak.subjectOf(episode);
    }

    Finding find() {
        List<SeriesView> themes = themes();
        List<SeriesView> views =
                Stream.concat(views().stream(), themes.stream()).toList();
        Optional<SeriesView> worst = views.stream()
                .filter(view -> view.hasIdeation(LEAST_IN_DISTRESS, IDEATION_IN_DISTRESS))
                .max(comparingDouble(view -> view.clear(IDEATION)));
        if (worst.isPresent()) {
            return distress(worst.get());
        }
        Optional<Member> alarm = episode.strongestFirst().stream()
                .filter(member -> member.alert().signal().equals(IDEATION))
                .findFirst();
        if (alarm.isPresent()) {
            return viewOf(alarm.get(), alarm.get().alert().bucket())
                    .map(this::distress)
                    .orElseGet(() -> new Finding(
                            EpisodeKind.DISTRESS,
                            "Posts on the author’s own suicidal thoughts rose: "
                                    + Peak.of(alarm.get()).figures() + "."));
        }
        // An hour may have too few posts to go on, and then its day decides.
        Stream<SeriesView> ofSeries = Stream.of(subject.alert().bucket(), subject.day())
                .distinct()
                .flatMap(bucket -> viewOf(subject, bucket).stream());
        // A theme may be too small to show in its series, whose counts must then not overrule it.
        List<Finding> findings = Stream.concat(
                        subject.isOfTheme() ? Stream.empty() : ofSeries,
                        themes.stream().limit(1))
                .map(view -> kindOf(view, views))
                .toList();
        return findings.stream()
                .filter(finding -> finding.kind() != EpisodeKind.UNCLEAR)
                .findFirst()
                .or(() -> findings.stream().findFirst())
                .orElse(unclear("The counts to compare its posts with are not stored."));
    }

    private Finding distress(SeriesView view) {
        String also = view.clear(CASE) >= LEAST_EXTRA ? ", and " + view.tally("reported a death", CASE) : "";
        return new Finding(
                EpisodeKind.DISTRESS,
                view.sentence(
                        IDEATION, view.tally("wrote of their own suicidal thoughts or attempts", IDEATION) + also));
    }

    private Finding kindOf(SeriesView view, List<SeriesView> views) {
        Rise rise = view.rise();
        long scored = rise.row().amountOf(Task.SUICIDE.id()).count();
        if (scored < LEAST_SCORED || rise.unscored().clearExtra() > MOST_UNSCORED * view.size()) {
            return unclear(view.scoredPosts() + ", too few to tell what the rise is about.");
        }
        Finding finding = contentOf(view);
        if (finding.kind() == EpisodeKind.DISTRESS || finding.kind() == EpisodeKind.UNCLEAR) {
            return finding;
        }
        return views.stream()
                .filter(other -> other.hasIdeation(0, IDEATION_IN_DOUBT))
                .findFirst()
                .map(other -> unclear(other.sentence(
                        IDEATION,
                        other.tally("wrote of their own suicidal thoughts or attempts", IDEATION)
                                + ", so distress cannot be ruled out")))
                .orElse(finding);
    }

    private Finding contentOf(SeriesView view) {
        double related = view.clear(Measures.SUICIDE_RELATED);
        boolean aboutSuicide = related >= Math.max(LEAST_EXTRA, ABOUT_SUICIDE * view.size());
        // Sadness after a death is grief.
        if (aboutSuicide && view.clear(CASE) >= CASES_IN_COVERAGE * related) {
            return new Finding(EpisodeKind.DEATH, view.sentence(CASE, view.tally("reported a death by suicide", CASE)));
        }
        double preventive = PREVENTIVE.stream().mapToDouble(view::extra).sum();
        boolean campaign = aboutSuicide && preventive >= PREVENTIVE_IN_CAMPAIGN * related;
        String emotion = view.clear(SADNESS) >= view.clear(FEAR) ? SADNESS : FEAR;
        String felt = view.tally("showed " + labelOf(emotion), emotion);
        // Posts on prevention often sound sad, so only what they cannot account for counts.
        double feeling = view.clear(emotion) - (campaign ? preventive / 2 : 0);
        Optional<Finding> few = checks.ring().or(checks::item);
        if (feeling >= Math.max(LEAST_EXTRA, EMOTION_IN_DISTRESS * view.size())
                && checks.item().isEmpty()) {
            String bunched = few.isPresent() ? ", though many of the posts are worded alike" : "";
            return new Finding(EpisodeKind.DISTRESS, view.sentence(emotion, felt + bunched));
        }
        // A chain letter often sounds afraid.
        boolean scare = emotion.equals(FEAR) && checks.item().isPresent();
        if (feeling >= Math.max(LEAST_IN_DISTRESS, EMOTION_IN_DOUBT * view.size()) && !scare) {
            return unclear(view.sentence(emotion, felt + ", so distress cannot be ruled out"));
        }
        if (campaign && checks.item().isEmpty()) {
            String tallies = PREVENTIVE.stream()
                    .filter(signal -> view.extra(signal) >= 1)
                    .map(signal -> view.tally("wrote of " + labelOf(signal), signal))
                    .collect(Collectors.joining(", "));
            return new Finding(
                    EpisodeKind.CAMPAIGN,
                    view.sentence(CASE, tallies + ", and " + view.tally("reported a death", CASE)));
        }
        return few.orElseGet(() -> unclear(view.sentence(
                CASE,
                view.tally("wrote of suicide", Measures.SUICIDE_RELATED) + ", which fits no kind; "
                        + checks.whatWasFound())));
    }

    /** Each day of the strongest series, and each of their alarming hours. */
    private List<SeriesView> views() {
        List<Member> strongest = episode.strongestFirst().stream()
                // The rest of all posts may hold another event.
                .filter(member -> !member.isOfAllPosts()
                        || subject.isOfAllPosts()
                        || Task.concernsSuicide(member.alert().signal())
                        || member.alert().signal().equals(SADNESS))
                .toList();
        List<String> series = strongest.stream()
                .map(KindRules::seriesOf)
                .distinct()
                .limit(MOST_SERIES)
                .toList();
        record Asked(String series, Bucket bucket) {}
        var seen = new HashSet<Asked>();
        return strongest.stream()
                .filter(member -> series.contains(seriesOf(member)))
                .flatMap(member -> Stream.of(member.day(), member.alert().bucket())
                        .filter(bucket -> seen.add(new Asked(seriesOf(member), bucket)))
                        .flatMap(bucket -> viewOf(member, bucket).stream()))
                .toList();
    }

    /** The strongest first. */
    private List<SeriesView> themes() {
        return episode.strongestFirst().stream()
                .flatMap(member -> rises.themeOf(member).stream().map(theme -> {
                    Rise rise = Rise.ofTheme(theme, member);
                    return new SeriesView(
                            rise,
                            rise.of(Measures.POSTS).observed(),
                            "of an emerging theme " + whereOf(member, member.day()));
                }))
                .toList();
    }

    private String whereOf(Member member, Bucket bucket) {
        return PlainNames.ofTime(bucket, member.version().calendar()) + ", in "
                + PlainNames.ofSeries(member.version().topic(), member.slice(), episode.places());
    }

    private Optional<SeriesView> viewOf(Member member, Bucket bucket) {
        double alarmed = episode.alerts().stream()
                .filter(other -> seriesOf(other).equals(seriesOf(member))
                        && other.alert().bucket().start() >= bucket.start()
                        && other.alert().bucket().end() <= bucket.end())
                .mapToDouble(Member::excess)
                .max()
                .orElse(0);
        return rises.of(member.version(), member.slice(), bucket)
                .map(rise -> new SeriesView(rise, alarmed, whereOf(member, bucket)));
    }

    private static String seriesOf(Member member) {
        return member.version().topic() + "\0" + member.slice();
    }

    private static String labelOf(String signal) {
        return signal.substring(signal.indexOf('.') + 1);
    }

    private static Finding unclear(String evidence) {
        return new Finding(EpisodeKind.UNCLEAR, evidence);
    }
}
