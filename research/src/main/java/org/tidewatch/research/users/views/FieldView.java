package org.tidewatch.research.users.views;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.tidewatch.core.post.PlainText;
import org.tidewatch.core.topic.Words;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.corpus.Profile;
import org.tidewatch.research.users.corpus.Terms;
import org.tidewatch.research.users.settings.UserSettings;

/**
 * Profile fields as items. A cell gives its whole value. A text also gives its words, and a number or an ISO date the
 * side of each decile that it lies on, so that near values share most items and no outlier dominates.
 */
public final class FieldView {
    private static final int PARTS = 10;
    private static final Pattern NUMBER = Pattern.compile("[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    private final Map<Long, List<String>> fields;
    private final List<double[]> deciles = new ArrayList<>();

    private FieldView(List<Profile> users, Map<Long, List<String>> fields) {
        this.fields = fields;
        int columns = fields.values().stream().mapToInt(List::size).findAny().orElse(0);
        IntStream.range(0, columns).forEach(column -> {
            double[] sorted = users.stream()
                    .flatMap(user -> user.undatedIn(fields).stream())
                    .mapToDouble(cells -> numberIn(cells.get(column)))
                    .filter(number -> !Double.isNaN(number))
                    .sorted()
                    .toArray();
            deciles.add(IntStream.range(1, sorted.length == 0 ? 0 : PARTS)
                    .mapToDouble(part -> sorted[part * sorted.length / PARTS])
                    .distinct()
                    .toArray());
        });
    }

    /** The fields are each account's cells, of which an empty one says nothing. */
    public static float[][] vectorsOf(Population population, Map<Long, List<String>> fields, UserSettings settings) {
        return ItemView.vectorsOf(
                population, new FieldView(population.users(), fields)::itemsOf, Terms.MIN_USERS, settings);
    }

    /** Each field has the same length, however many items it gives. */
    private Map<String, Double> itemsOf(Profile row) {
        var weights = new HashMap<String, Double>();
        List<String> cells = row.undatedIn(fields).orElse(List.of());
        for (int column = 0; column < cells.size(); column++) {
            Set<String> items = itemsOf(cells.get(column), deciles.get(column));
            for (String item : items) {
                weights.put(column + item, 1 / Math.sqrt(items.size()));
            }
        }
        return weights;
    }

    private static Set<String> itemsOf(String cell, double[] cuts) {
        if (cell.isEmpty()) {
            return Set.of();
        }
        var items = new HashSet<>(Set.of("=" + cell.toLowerCase(Locale.ROOT)));
        double number = numberIn(cell);
        if (Double.isNaN(number)) {
            Words.of(PlainText.of(cell)).forEach(word -> items.add(":" + word));
        } else {
            for (double cut : cuts) {
                items.add((number < cut ? "<" : ">") + cut);
            }
        }
        return items;
    }

    /** NaN for a text. Only the order of these numbers matters. */
    private static double numberIn(String cell) {
        var date = DATE.matcher(cell);
        if (date.lookingAt()) {
            return Double.parseDouble(date.group().replace("-", ""));
        }
        return cell.length() < 40 && NUMBER.matcher(cell).matches() ? Double.parseDouble(cell) : Double.NaN;
    }
}
