package org.tidewatch.ingest.authors;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.series.Slice;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Pseudonyms;
import org.tidewatch.ingest.Texts;
import org.tidewatch.ingest.archive.Field;

/** Gives each post of a replay its author's cohort as its split, and refuses groups that would point at a person. */
public final class CohortSplit implements UnaryOperator<Item> {
    /** The split of everyone else, so that the splits add up to the whole. */
    private static final String NONE = Slice.COHORT + "none";

    /** No more of a group's authors than it takes to show that there are enough. */
    private static final class Group {
        final Set<String> authors = new HashSet<>();
        /** Scores are counted of posts and not of reposts, so they describe only these. */
        final Set<String> writers = new HashSet<>();

        void note(String user, boolean repost) {
            if (writers.size() < Disclosure.LEAST && !repost) {
                writers.add(user);
            }
            if (authors.size() < Disclosure.LEAST) {
                authors.add(user);
            }
        }

        boolean isPopulation() {
            return (writers.isEmpty() ? authors : writers).size() >= Disclosure.LEAST;
        }
    }

    /**
     * How many of the file's users appear in the posts.
     *
     * @param absent the listed users who wrote none of the posts
     */
    public record Attendance(int listed, int absent) {}

    private final Path file;
    private final Pseudonyms pseudonyms;
    private final Map<String, String> cohortByUser;
    private final Set<String> present = new HashSet<>();
    private final Map<String, Group> groups = new TreeMap<>();
    // An author whose posts were all deleted is in no cohort, and in no count either.
    private final StandingPosts standing = new StandingPosts();
    private final List<Item.RawPost> postsOfFewOthers = new ArrayList<>();

    public CohortSplit(Path file, @Nullable Charset encoding, Pseudonyms pseudonyms) {
        this.file = file;
        this.pseudonyms = pseudonyms;
        cohortByUser = CohortFile.read(file, encoding, pseudonyms);
        var sizes = new TreeMap<String, Integer>();
        cohortByUser.values().forEach(cohort -> sizes.merge(cohort, 1, Integer::sum));
        sizes.forEach((cohort, size) -> {
            if (size < Disclosure.LEAST) {
                throw tooFew("'" + cohort + "' has", "Merge it with another.");
            }
        });
    }

    @Override
    public Item apply(Item item) {
        if (othersAreFew()) {
            standing.noteDeletion(item);
        }
        if (!(item instanceof Item.RawPost post)) {
            return item;
        }
        String author = AuthorReader.authorOf(post);
        if (author == null || Texts.isPlaceholder(post.text())) {
            return post.withSplit(NONE);
        }
        String user = pseudonyms.ofUser(author);
        String cohort = cohortByUser.getOrDefault(user, NONE);
        if (cohortByUser.containsKey(user)) {
            present.add(user);
        }
        groups.computeIfAbsent(cohort, unused -> new Group()).note(user, post.repost());
        if (cohort.equals(NONE) && othersAreFew()) {
            standing.note(post);
            postsOfFewOthers.add(post);
        }
        return post.withSplit(cohort);
    }

    /** To be called after the last post. */
    public void requirePopulations() {
        if (groups.keySet().stream().allMatch(NONE::equals)) {
            throw new TidewatchException(file + ": none of its users wrote any of these posts. Use the same "
                    + Field.AUTHOR.setting() + " as for embed-users.");
        }
        groups.forEach((cohort, group) -> {
            if (!group.isPopulation()
                    && (!cohort.equals(NONE) || postsOfFewOthers.stream().anyMatch(standing::take))) {
                throw tooFew(
                        "the posts of '" + cohort + "' come from",
                        "Run embed-users on the same files and days, or with fewer " + new Setting("cohorts")
                                + " or another " + new Setting("min-posts") + ".");
            }
        });
    }

    public Attendance attendance() {
        return new Attendance(cohortByUser.size(), cohortByUser.size() - present.size());
    }

    private boolean othersAreFew() {
        Group others = groups.get(NONE);
        return others == null || others.writers.size() < Disclosure.LEAST;
    }

    private TidewatchException tooFew(String subject, String advice) {
        return new TidewatchException("%s: %s fewer than %d users, so its series would point at persons. %s"
                .formatted(file, subject, Disclosure.LEAST, advice));
    }
}
