package org.tidewatch.research.users.views;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.tidewatch.research.users.algebra.SparseColumns;
import org.tidewatch.research.users.algebra.TruncatedSvd;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.corpus.Profile;
import org.tidewatch.research.users.corpus.Terms;
import org.tidewatch.research.users.settings.UserSettings;

/** A truncated SVD of who has which item, such as a like, a repost or a word of a profile. Rare items weigh more. */
public final class ItemView {
    private static final int MAX_ITEMS = 200_000;

    private ItemView() {}

    /** By what each user reposts, and from whom. */
    public static float[][] ofReposts(Population population, UserSettings settings) {
        Function<Profile, Map<Long, Double>> reposts = row -> row.reposted().entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, item -> 1 + Math.log(item.getValue())));
        return vectorsOf(population, reposts, 2, settings);
    }

    public static float[][] ofLikes(
            Population population, Map<Long, ? extends Iterable<Long>> likes, UserSettings settings) {
        Function<Profile, Map<Long, Double>> liked = row -> {
            var items = new HashMap<Long, Double>();
            row.undatedIn(likes).ifPresent(own -> own.forEach(item -> items.put(item, 1.0)));
            return items;
        };
        return vectorsOf(population, liked, 2, settings);
    }

    /**
     * @param itemsOf gives the weight of each of a row's items
     * @param leastUsers an item counts only if so many users have it
     */
    static <T extends Comparable<T>> float[][] vectorsOf(
            Population population, Function<Profile, Map<T, Double>> itemsOf, int leastUsers, UserSettings settings) {
        int users = population.users().size();
        var holders = new HashMap<T, Integer>();
        population
                .users()
                .forEach(user -> itemsOf.apply(user).keySet().forEach(item -> holders.merge(item, 1, Integer::sum)));
        var numbers = new HashMap<T, Integer>();
        holders.entrySet().stream()
                .filter(item -> item.getValue() >= leastUsers)
                .sorted(Map.Entry.<T, Integer>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(MAX_ITEMS)
                .forEachOrdered(item -> numbers.put(item.getKey(), numbers.size()));
        List<TreeMap<Integer, Double>> columns = new ArrayList<>();
        for (Profile row : population.rows()) {
            var column = new TreeMap<Integer, Double>();
            itemsOf.apply(row).forEach((item, weight) -> {
                Integer number = numbers.get(item);
                if (number != null) {
                    column.put(number, weight * Terms.rarity(holders.getOrDefault(item, 0), users));
                }
            });
            columns.add(column);
        }
        return TruncatedSvd.coordinates(
                SparseColumns.ofUnitLength(columns, numbers.size()), users, settings.dimensions(), settings.seed());
    }
}
