package org.tidewatch.core.coordination;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.coordination.Coordination.Group;
import org.tidewatch.core.coordination.Coordination.Sign;
import org.tidewatch.core.coordination.Coordination.Wording;
import org.tidewatch.core.time.Span;

/**
 * Compares a group of like wording with the other posts of its time. A real event brings a rush of new accounts to all
 * of its posts. So where the rest of the checked posts outnumber the group, it must stand out from those too.
 */
final class Signs {
    static final int SHORTEST_MINUTES = 10;

    private static final long MINUTE = 60_000;
    private static final List<Integer> MINUTES = List.of(SHORTEST_MINUTES, 30, 60);
    /** Two hours are too long for a single wording: people who mark one occasion are as bunched. */
    private static final List<Integer> MINUTES_OF_SCRIPT = List.of(SHORTEST_MINUTES, 30, 60, 120);

    /** Fewer say nothing of what is usual. */
    private static final int LEAST_OTHERS = 20;

    private static final double LEAST_BUNCHED = 0.6;
    private static final double TIMES_USUAL = 3;
    private static final double LEAST_NEW = 0.75;
    private static final double MORE_NEW = 0.2;
    /** Where nearly all accounts are new, as in a narrow stream, being new is no sign. */
    private static final double MOST_USUALLY_NEW = 0.8;

    private static final double LEAST_LINKED = 0.5;

    private final List<CheckedPost> group;
    private final Span span;
    private final List<CheckedPost> rest;
    private final List<CheckedPost> others;

    /** {@code background} has none of {@code posts}. */
    Signs(List<CheckedPost> group, List<CheckedPost> posts, List<CheckedPost> background, Span span) {
        this.group = group;
        this.span = span;
        Set<String> own = group.stream().map(CheckedPost::id).collect(Collectors.toSet());
        rest = posts.stream().filter(post -> !own.contains(post.id())).toList();
        others = Stream.concat(
                        rest.stream(),
                        background.stream().filter(post -> post.time() >= span.from() && post.time() < span.to()))
                .toList();
    }

    Group of(Wording wording, int wordings) {
        int minutes = (wording == Wording.SCRIPTED ? MINUTES_OF_SCRIPT : MINUTES)
                .stream()
                        .filter(length -> Coordination.shows(bunchedIn(length)))
                        .findFirst()
                        .orElse(MINUTES.get(0));
        int accounts = accountsOf(group);
        return new Group(
                wording,
                group.size(),
                accounts == 0 ? null : accounts,
                wordings,
                minutes,
                bunchedIn(minutes),
                newAccounts(),
                sharedLink());
    }

    static int accountsOf(List<CheckedPost> posts) {
        return (int) posts.stream()
                .map(CheckedPost::authorKey)
                .filter(key -> key != null)
                .distinct()
                .count();
    }

    private @Nullable Sign bunchedIn(int minutes) {
        // An archive may give dates alone.
        if (Stream.concat(group.stream(), others.stream())
                .allMatch(post -> post.time() == group.get(0).time())) {
            return null;
        }
        long length = minutes * MINUTE;
        long from = fullestStart(length);
        Predicate<CheckedPost> within = post -> post.time() >= from && post.time() <= from + length;
        int count = count(group, within);
        Share usual =
                usual(new Share(count(others, within), others.size()), new Share(count(rest, within), rest.size()));
        double expected = Math.max((double) length / span.length(), usual.isKnown() ? usual.value() : 0);
        return usual.against(
                count, group.size(), count >= Math.max(LEAST_BUNCHED, TIMES_USUAL * expected) * group.size());
    }

    private long fullestStart(long length) {
        long[] times = group.stream().mapToLong(CheckedPost::time).sorted().toArray();
        int best = 0;
        int most = 0;
        for (int first = 0, end = 0; first < times.length; first++) {
            while (end < times.length && times[end] <= times[first] + length) {
                end++;
            }
            if (end - first > most) {
                most = end - first;
                best = first;
            }
        }
        return times[best];
    }

    private @Nullable Sign newAccounts() {
        Share own = newIn(group);
        Share elsewhere = newIn(others);
        if (own.total() < CoordinationCheck.LEAST_ACCOUNTS
                || !elsewhere.isKnown()
                || elsewhere.value() > MOST_USUALLY_NEW) {
            return null;
        }
        Share usual = usual(elsewhere, newIn(rest));
        return usual.against(own.count(), own.total(), own.value() >= Math.max(LEAST_NEW, usual.value() + MORE_NEW));
    }

    private static Share newIn(List<CheckedPost> posts) {
        var byAccount = new HashMap<String, Boolean>();
        for (CheckedPost post : posts) {
            if (post.authorKey() != null && post.newAccount() != null) {
                byAccount.put(post.authorKey(), post.newAccount());
            }
        }
        return new Share(count(byAccount.values(), isNew -> isNew), byAccount.size());
    }

    private Sign sharedLink() {
        Map<String, Long> uses = group.stream()
                .flatMap(post -> post.links().stream().map(link -> link.key()).distinct())
                .collect(Collectors.groupingBy(key -> key, Collectors.counting()));
        String top = uses.entrySet().stream()
                .max(Map.Entry.<String, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse("");
        Predicate<CheckedPost> linking =
                post -> post.links().stream().anyMatch(link -> link.key().equals(top));
        int count = count(group, linking);
        Share usual =
                usual(new Share(count(others, linking), others.size()), new Share(count(rest, linking), rest.size()));
        return usual.against(
                count, group.size(), count >= Math.max(LEAST_LINKED, TIMES_USUAL * usual.value()) * group.size());
    }

    private Share usual(Share amongOthers, Share amongRest) {
        return rest.size() > group.size() && amongRest.isKnown() && amongRest.value() > amongOthers.value()
                ? amongRest
                : amongOthers;
    }

    private static <T> int count(Collection<T> items, Predicate<T> test) {
        return (int) items.stream().filter(test).count();
    }

    private record Share(int count, int total) {
        double value() {
            return total == 0 ? 0 : (double) count / total;
        }

        boolean isKnown() {
            return total >= LEAST_OTHERS;
        }

        Sign against(int ownCount, int ownTotal, boolean shown) {
            return new Sign(shown, ownCount, ownTotal, count, total);
        }
    }
}
