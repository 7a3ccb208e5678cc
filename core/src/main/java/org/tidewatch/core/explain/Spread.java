package org.tidewatch.core.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tidewatch.core.explain.Explanation.Item;
import org.tidewatch.core.post.Link;

/** The texts of a sample that are being copied or reposted. */
final class Spread {
    /** Fewer in a sample may be chance, and give no usable estimate. */
    private static final int LEAST_ROWS = 5;

    /** Greetings and regular bots repeat themselves every day. They are part of what was expected, and stay in. */
    private static final double LEAST_ODDS_RATIO = 4;

    private static final int LEAST_LISTED = 10;
    private static final int MOST_LISTED = 5;

    private final List<SampledPost> posts;
    private final List<List<SampledPost>> copied = new ArrayList<>();
    private final List<SampledPost> withoutCopies = new ArrayList<>();

    /** The posts of each of the {@code rings}, given by their ids, are copies of one text however they are worded. */
    Spread(List<SampledPost> posts, List<SampledPost> baseline, List<Set<String>> rings) {
        this.posts = posts;
        var unclaimed = new ArrayList<>(posts);
        for (Set<String> ring : rings) {
            List<SampledPost> group =
                    unclaimed.stream().filter(post -> ring.contains(post.id())).toList();
            unclaimed.removeIf(post -> ring.contains(post.id()));
            if (!group.isEmpty()) {
                copied.add(group);
                withoutCopies.add(group.get(0));
            }
        }
        Set<String> earlier = baseline.stream().map(SampledPost::id).collect(Collectors.toSet());
        double allNow = SampledPost.weightOf(posts);
        double allBefore = SampledPost.weightOf(baseline);
        for (List<SampledPost> alike : Copies.group(
                Stream.concat(unclaimed.stream(), baseline.stream()).toList())) {
            List<SampledPost> group =
                    alike.stream().filter(post -> !earlier.contains(post.id())).toList();
            double now = SampledPost.weightOf(group);
            double before = SampledPost.weightOf(
                    alike.stream().filter(post -> earlier.contains(post.id())).toList());
            if (group.size() >= LEAST_ROWS
                    && now * (allBefore - before) >= LEAST_ODDS_RATIO * before * (allNow - now)) {
                copied.add(group);
                withoutCopies.add(group.get(0));
            } else {
                withoutCopies.addAll(group);
            }
        }
    }

    /** The posts of each text that is being copied. */
    List<List<SampledPost>> copied() {
        return copied;
    }

    /** The sample, with one post left of each copied text. */
    List<SampledPost> withoutCopies() {
        return withoutCopies;
    }

    /** The largest first. Copies and reposts of one text are one item. The sample stands for {@code whole} posts. */
    List<Item> items(List<SampledReposts> reposts, double whole) {
        var unclaimed = new HashMap<String, SampledReposts>();
        reposts.forEach(reposted -> unclaimed.put(reposted.key(), reposted));
        var items = new ArrayList<Item>();
        double all = SampledPost.weightOf(posts);
        for (List<SampledPost> group : copied()) {
            double reposted = group.stream()
                    .map(SampledPost::text)
                    .distinct()
                    .flatMap(text -> Optional.ofNullable(unclaimed.remove(Copies.keyOf(text))).stream())
                    .mapToDouble(SampledReposts::weight)
                    .sum();
            double copies = SampledPost.weightOf(group);
            int accounts = Voices.authorsOf(group).size();
            items.add(new Item(
                    Math.round(copies / all * whole),
                    Math.round(reposted),
                    accounts == 0 ? null : accounts,
                    copies / all,
                    topLinkOf(group)
                            .filter(top -> Voices.areMany(top.getValue()))
                            .map(top -> top.getKey().label())
                            .orElse(null)));
        }
        unclaimed.values().stream()
                .filter(reposted -> reposted.rows() >= LEAST_ROWS)
                .forEach(reposted -> items.add(new Item(0, Math.round(reposted.weight()), null, 0, null)));
        return items.stream()
                .filter(item -> item.copies() + item.reposts() >= LEAST_LISTED)
                .sorted(Comparator.comparingLong(item -> -(item.copies() + item.reposts())))
                .limit(MOST_LISTED)
                .toList();
    }

    /** The link that most posts carry, if more than one does, with those posts. */
    static Optional<Map.Entry<Link, List<SampledPost>>> topLinkOf(List<SampledPost> posts) {
        return posts.stream()
                .flatMap(post -> post.links().stream().map(link -> Map.entry(link, post)))
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())))
                .entrySet()
                .stream()
                .filter(link -> link.getValue().size() > 1)
                .max(Comparator.comparingDouble(link -> SampledPost.weightOf(link.getValue())));
    }
}
