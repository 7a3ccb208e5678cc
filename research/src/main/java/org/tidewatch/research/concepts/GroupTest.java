package org.tidewatch.research.concepts;

import static org.tidewatch.research.ResearchSettings.GROUP;
import static org.tidewatch.research.ResearchSettings.PERMUTATIONS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.table.WordList;
import org.tidewatch.research.Checks;

/**
 * The groups of words that the association test compares.
 *
 * @param words by the name of their group
 */
public record GroupTest(Map<String, List<String>> words, int permutations, long seed) {
    private static final int MOST_GROUPS = 10;
    private static final int MOST_IN_GROUP = 1000;

    /** The smallest p-value must still show in six places. */
    private static final int MOST_PERMUTATIONS = 1_000_000;

    public GroupTest {
        Checks.within(PERMUTATIONS, permutations, 100, MOST_PERMUTATIONS);
        Checks.require(
                words.size() >= 2 && words.size() <= MOST_GROUPS,
                GROUP,
                "The test compares 2 to %s groups, not %s".formatted(MOST_GROUPS, words.size()));
        var owners = new HashMap<String, String>();
        words.forEach((name, members) -> {
            Checks.require(
                    members.size() >= 2 && members.size() <= MOST_IN_GROUP,
                    GROUP,
                    "The group '%s' needs 2 to %s words, not %s".formatted(name, MOST_IN_GROUP, members.size()));
            for (String word : members) {
                String other = owners.put(WordList.folded(word), name);
                Checks.require(other == null, GROUP, "'%s' is in two groups: %s and %s".formatted(word, other, name));
            }
        });
    }

    /** From rows of a group's name and a word. A name in another letter case is the same group. */
    public static GroupTest of(List<List<String>> rows, int permutations, long seed) {
        var spellings = new HashMap<String, String>();
        var groups = new LinkedHashMap<String, List<String>>();
        for (List<String> row : rows) {
            String name = spellings.computeIfAbsent(WordList.folded(row.get(0)), unused -> row.get(0));
            groups.computeIfAbsent(name, unused -> new ArrayList<>()).add(row.get(1));
        }
        groups.replaceAll((name, members) -> WordList.distinct(members));
        return new GroupTest(groups, permutations, seed);
    }
}
