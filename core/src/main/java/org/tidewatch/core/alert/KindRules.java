package org.tidewatch.core.alert;

import static java.util.Comparator.comparingDouble;
import static org.tidewatch.core.alert.ContentRules.CASE;
import static org.tidewatch.core.alert.ContentRules.FEAR;
import static org.tidewatch.core.alert.ContentRules.LEAST_EXTRA;
import static org.tidewatch.core.alert.ContentRules.LEAST_MANY;
import static org.tidewatch.core.alert.ContentRules.SADNESS;
import static org.tidewatch.core.alert.Finding.unclear;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Episode.Member;
import org.tidewatch.core.alert.Finding.Concern;
import org.tidewatch.core.explain.Explanation;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.report.PlainNames;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;

/**
 * Finds an episode's kind. Ideation is looked for first, on every day and in every series of the episode, and a lesser
 * sign of it rules out the kinds that would reassure. Otherwise {@link ContentRules} judges the peak.
 */
final class KindRules {
    private static final String IDEATION = "suicide.ideation";
    private static final int LEAST_SCORED = 15;

    /** The series of an episode that are searched for distress, beside those in which it alarmed. */
    private static final int MOST_SERIES = 8;

    // Each is a part of the rise. The model takes about one in a hundred posts on a death for ideation.
    private static final double IDEATION_IN_DISTRESS = 0.05;
    private static final double IDEATION_IN_DOUBT = 0.02;
    private static final double MOST_UNSCORED = 0.4;

    private final Episode episode;
    private final Rises rises;
    private final PostChecks checks;
    private final Member subject;

    KindRules(Episode episode, Rises rises, @Nullable Explanation explanation) {
        this.episode = episode;
        this.rises = rises;
        this.subject = Peak.subjectOf(episode);
        this.checks = new PostChecks(explanation, subject.countedExcess());
    }

    Finding find() {
        List<SeriesView> themes = themes();
        List<SeriesView> views =
                Stream.concat(views().stream(), themes.stream()).toList();
        Optional<SeriesView> worst = views.stream()
                .filter(view -> view.hasIdeation(LEAST_MANY, IDEATION_IN_DISTRESS))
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
                                    + Peak.of(alarm.get()).figures() + ".",
                            Concern.SUICIDE));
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
                .orElse(unclear("The counts to compare its posts with are not stored.", Concern.DISTRESS));
    }

    private Finding distress(SeriesView view) {
        String also = view.clear(CASE) >= LEAST_EXTRA ? ", and " + view.tally("reported a death", CASE) : "";
        return new Finding(
                EpisodeKind.DISTRESS,
                view.sentence(
                        IDEATION, view.tally("wrote of their own suicidal thoughts or attempts", IDEATION) + also),
                Concern.SUICIDE);
    }

    private Finding kindOf(SeriesView view, List<SeriesView> views) {
        Rise rise = view.rise();
        long scored = rise.row().amountOf(Task.SUICIDE.id()).count();
        if (scored < LEAST_SCORED
                || rise.unscored().clearExtra() > MOST_UNSCORED * view.size()
                || (view.isOfSample() && view.size() < LEAST_EXTRA)) {
            return unclear(view.scoredPosts() + ", too few to tell what the rise is about.", Concern.DISTRESS);
        }
        if (rise.lacksScoredPast()) {
            return unclear(
                    view.scoredPosts() + ", but too few earlier posts were scored to tell what is usual.",
                    Concern.DISTRESS);
        }
        Finding finding = new ContentRules(view, checks).find();
        if (finding.kind() == EpisodeKind.DISTRESS) {
            return finding;
        }
        return views.stream()
                .filter(other -> other.hasIdeation(0, IDEATION_IN_DOUBT))
                .findFirst()
                .map(other -> unclear(
                        other.sentence(
                                IDEATION,
                                other.tally("wrote of their own suicidal thoughts or attempts", IDEATION)
                                        + ", so distress cannot be ruled out"),
                        Concern.SUICIDE))
                .or(() -> graverDay(finding, views))
                .orElse(finding);
    }

    /** What explains the peak says nothing of the other days, whose posts were not checked. */
    private Optional<Finding> graverDay(Finding ofPeak, List<SeriesView> views) {
        // Mourning accounts for sadness on other days, but not for fear.
        boolean mourned = ofPeak.kind() == EpisodeKind.DEATH && ofPeak.concern() == Concern.NONE;
        var unchecked = new PostChecks(null, 0);
        return views.stream()
                .filter(view -> view.rise().row().bucket().grain() == Grain.DAY
                        && !view.rise().row().bucket().equals(subject.day()))
                .filter(view -> ofPeak.kind().lowersSeverity() || (mourned && view.clear(FEAR) > view.clear(SADNESS)))
                .map(view -> new ContentRules(view, unchecked).find())
                .flatMap(found -> switch (found.kind()) {
                    case DEATH -> Stream.of(found);
                    case DISTRESS -> Stream.of(unclear(found.evidence(), found.concern()));
                    default -> Stream.empty();
                })
                .findFirst();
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
}
