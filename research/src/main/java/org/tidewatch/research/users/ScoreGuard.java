package org.tidewatch.research.users;

import static org.tidewatch.research.ResearchSettings.PROBE;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.Task;

/** Keeps suicide and emotion scores away from users' vectors, as far as a column's name and values give them away. */
public final class ScoreGuard {
    private static final List<Task> TASKS = List.of(Task.SUICIDE, Task.EMOTION);
    /** Labels that no other attribute has, unlike "case" or "other". */
    private static final List<String> TELLING = Stream.concat(
                    Task.EMOTION.labels().stream(), Stream.of("ideation", "coping"))
            .toList();

    private static final Pattern NAME = Pattern.compile(
            "(?i)suicid|reporting[._](?:method|sensational|help)|^(?:signals|scores)\\b|(?<![a-z])(?:emotions?|"
                    + String.join("|", TELLING) + ")(?![a-z])");
    private static final Pattern SIGNAL =
            Pattern.compile("(?i)(?:suicide|emotion|reporting(?=[._](?:method|sensational|help)))[._][a-z]");

    private ScoreGuard() {}

    public static void checkName(Setting setting, @Nullable String column) {
        if (column != null && NAME.matcher(column).find()) {
            throw refusal(setting + " " + column + " is named like");
        }
    }

    static void checkValues(Collection<String> values) {
        checkValues(PROBE, values);
    }

    /** For rows of the columns that this setting names. Empty cells are passed over. */
    static void checkColumns(Setting setting, Collection<List<String>> rows) {
        IntStream.range(0, rows.stream().mapToInt(List::size).findAny().orElse(0))
                .forEach(column -> checkValues(
                        setting,
                        rows.stream()
                                .map(cells -> cells.get(column))
                                .filter(cell -> !cell.isEmpty())
                                .toList()));
    }

    /** For the column that this setting names. */
    public static void checkValues(Setting setting, Collection<String> values) {
        Set<String> plain =
                values.stream().map(value -> value.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
        boolean labels = !Collections.disjoint(plain, TELLING)
                && TASKS.stream()
                        .anyMatch(task -> 2
                                        * task.labels().stream()
                                                .filter(plain::contains)
                                                .count()
                                >= plain.size());
        if (labels || plain.stream().anyMatch(value -> SIGNAL.matcher(value).find())) {
            throw refusal("The values of the " + setting + " column look like");
        }
    }

    private static TidewatchException refusal(String subject) {
        return new TidewatchException(
                subject + " suicide or emotion scores. Tidewatch measures those in populations, and"
                        + " neither predicts nor groups persons by them.");
    }
}
