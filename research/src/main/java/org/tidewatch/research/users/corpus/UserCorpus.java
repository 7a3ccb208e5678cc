package org.tidewatch.research.users.corpus;

import static java.util.Objects.requireNonNull;
import static org.tidewatch.research.ResearchSettings.AUTHOR_COLUMN;
import static org.tidewatch.research.ResearchSettings.FROM;
import static org.tidewatch.research.ResearchSettings.MIN_POSTS;
import static org.tidewatch.research.ResearchSettings.PERIOD;
import static org.tidewatch.research.ResearchSettings.TO;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.post.AuthoredPost;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.topic.Words;
import org.tidewatch.research.users.settings.UserSettings;

/** Gathers posts into profiles. Not thread-safe. */
public final class UserCorpus implements Consumer<AuthoredPost> {
    private static final int MAX_GATHERED = 2_000_000;
    private static final int MAX_EMBEDDED = 200_000;

    private record Cell(long account, LocalDate period) {}

    private final UserSettings settings;
    private final boolean usesText;
    private final Map<Long, Profile> authors = new HashMap<>();
    private final Map<Cell, Profile> cells = new HashMap<>();
    private final Map<String, Integer> numberOfWord = new HashMap<>();

    public UserCorpus(UserSettings settings) {
        this.settings = settings;
        usesText = settings.usesText();
    }

    @Override
    public void accept(AuthoredPost post) {
        int[] bag = usesText ? bagOf(post.text()) : new int[0];
        long lot = settings.lotOf((post.time() << 22) ^ post.text().hashCode());
        Profile author = authors.computeIfAbsent(post.account(), account -> new Profile(account, null, settings));
        // A concealed author stays with no posts, since a replay counts them, and cohorts must not leave a few over.
        if (!post.concealed()) {
            author.add(post, bag, lot);
        }
        if (!post.concealed() && settings.period() != null) {
            LocalDate period = settings.period().startOf(settings.calendar().dateOf(post.time()));
            cells.computeIfAbsent(
                            new Cell(post.account(), period), cell -> new Profile(cell.account(), period, settings))
                    .add(post, bag, lot);
        }
        if (authors.size() + cells.size() > MAX_GATHERED) {
            throw new TidewatchException(
                    "The archive has over 2 million authors, counting each once more for each" + " " + PERIOD
                            + " that they wrote in, which is the limit. Take a sample of authors, or fewer days.");
        }
    }

    /** Chooses those who have enough posts. */
    public Population population() {
        if (authors.isEmpty()) {
            throw new TidewatchException("No post has an author. Name its column with " + AUTHOR_COLUMN + ", or check "
                    + FROM + " and " + TO + ".");
        }
        Comparator<Profile> byLot = Comparator.comparingLong(profile -> settings.lotOf(profile.account()));
        Map<Boolean, List<Profile>> hasEnough =
                authors.values().stream().sorted(byLot).collect(Collectors.partitioningBy(this::hasEnough));
        List<Profile> users = requireNonNull(hasEnough.get(true));
        List<Profile> others = requireNonNull(hasEnough.get(false));
        List<Profile> periods = cells.values().stream()
                .filter(this::hasEnough)
                .sorted(byLot.thenComparing(profile -> requireNonNull(profile.period())))
                .toList();
        if (users.size() < Disclosure.LEAST) {
            throw new TidewatchException(
                    ("Only %d of the %d authors have %d posts or more, and at least %d are needed. Add files, or lower "
                                    + MIN_POSTS + ".")
                            .formatted(users.size(), authors.size(), settings.minPosts(), Disclosure.LEAST));
        }
        if (users.size() + periods.size() > MAX_EMBEDDED) {
            throw new TidewatchException(("%d users and %d periods of a user would get a vector, and the limit is %d"
                            + " together. Raise " + MIN_POSTS + ", or choose a longer " + PERIOD + ".")
                    .formatted(users.size(), periods.size(), MAX_EMBEDDED));
        }
        return new Population(users, others, periods, Terms.of(users, numberOfWord));
    }

    private boolean hasEnough(Profile profile) {
        return profile.posts() >= settings.minPosts();
    }

    private int[] bagOf(String text) {
        List<String> words = Words.of(text);
        var bag = new int[words.size()];
        for (int i = 0; i < bag.length; i++) {
            bag[i] = numberOfWord.computeIfAbsent(words.get(i), word -> numberOfWord.size());
        }
        return bag;
    }
}
