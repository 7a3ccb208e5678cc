import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.tidewatch.core.post.Masks;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.theme.Theme;
import org.tidewatch.core.theme.ThemeHistory;
import org.tidewatch.core.theme.ThemePeriod;
import org.tidewatch.core.theme.ThemePost;
import org.tidewatch.core.theme.Themes;

/**
 * Finds the themes of each day of a stream that {@code harness/plants.py} wrote, and prints a line for each. A trial's
 * posts are added to their day in a search of their own, which later days know nothing of. The last line has the
 * stream's seconds without the trials, by the clock and of the thread, and the bytes of its history.
 * With {@code hours}, each hour is searched too, and a trial is added to its hour alone. With {@code warm}, an untimed
 * pass comes first.
 */
class FindThemes {
    private static final long HOUR = 3_600_000;
    private static final long DAY = 24 * HOUR;

    private record Text(String language, long measures, String masked, byte[] embedding) {}

    private record Row(long time, String trial, String author, int text, String event) {}

    public static void main(String[] arguments) throws IOException {
        List<Text> texts = texts(Path.of(arguments[0]));
        Map<Long, List<Row>> days = Files.readAllLines(Path.of(arguments[1])).stream()
                .map(line -> line.split("\t", -1))
                .map(cells -> new Row(Long.parseLong(cells[0]), cells[1], cells[2], Integer.parseInt(cells[3]), cells[4]))
                .collect(Collectors.groupingBy(row -> row.time() / DAY, TreeMap::new, Collectors.toList()));
        ThemeHistory history = ThemeHistory.EMPTY;
        List<String> options = List.of(arguments).subList(2, arguments.length);
        if (options.contains("warm")) {
            ThemeHistory unused = history;
            for (var day : days.entrySet()) {
                var period = ThemePeriod.day(LocalDate.ofEpochDay(day.getKey()), ZoneOffset.UTC);
                unused = Themes.find(period, posts(day.getValue(), texts), unused).history();
            }
        }
        long clock = 0;
        long thread = 0;
        for (var day : days.entrySet()) {
            var period = ThemePeriod.day(LocalDate.ofEpochDay(day.getKey()), ZoneOffset.UTC);
            Map<String, List<Row>> trials = day.getValue().stream().collect(Collectors.groupingBy(Row::trial));
            clock -= System.nanoTime();
            thread -= ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            List<ThemePost> posts = posts(trials.remove(""), texts);
            Themes found = Themes.find(period, posts, history);
            thread += ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            clock += System.nanoTime();
            print(period, "", found.themes());
            if (options.contains("hours")) {
                searchHours(period.date(), posts, trials, texts, history);
            } else {
                for (var trial : trials.entrySet()) {
                    var planted = new ArrayList<>(posts);
                    planted.addAll(posts(trial.getValue(), texts));
                    print(period, trial.getKey(), Themes.find(period, planted, history).themes());
                }
            }
            history = found.history();
        }
        System.out.println(clock / 1e9 + "\t" + thread / 1e9 + "\t" + history.toBytes().length);
    }

    private static void searchHours(
            LocalDate date, List<ThemePost> day, Map<String, List<Row>> trials, List<Text> texts, ThemeHistory history) {
        var period = ThemePeriod.partOf(date, ZoneOffset.UTC);
        Map<Long, List<ThemePost>> hours =
                day.stream().collect(Collectors.groupingBy(post -> post.time() / HOUR, TreeMap::new, Collectors.toList()));
        ThemeHistory withIds = history;
        for (List<ThemePost> hour : hours.values()) {
            Themes found = Themes.find(period, hour, withIds);
            print(period, "hours", found.themes());
            withIds = found.history();
        }
        trials.forEach((trial, rows) -> {
            var planted = new ArrayList<>(hours.getOrDefault(rows.get(0).time() / HOUR, List.of()));
            planted.addAll(posts(rows, texts));
            print(period, trial, Themes.find(period, planted, history).themes());
        });
    }

    private static List<Text> texts(Path folder) throws IOException {
        List<String> lines = Files.readAllLines(folder.resolve("texts.tsv"));
        byte[] vectors = Files.readAllBytes(folder.resolve("vectors.bin"));
        int width = vectors.length / lines.size();
        var texts = new ArrayList<Text>();
        for (String line : lines) {
            String[] cells = line.split("\t", -1);
            int from = width * texts.size();
            texts.add(new Text(
                    cells[0],
                    Measures.mask(List.of(cells[1].split(" "))),
                    Masks.apply(cells[2]),
                    cells[1].isEmpty() ? null : Arrays.copyOfRange(vectors, from, from + width)));
        }
        return texts;
    }

    private static List<ThemePost> posts(List<Row> rows, List<Text> texts) {
        var posts = new ArrayList<ThemePost>();
        for (Row row : rows) {
            Text text = texts.get(row.text());
            posts.add(new ThemePost(
                    row.trial() + posts.size(),
                    row.author().isEmpty() ? null : row.author(),
                    row.time(),
                    text.embedding(),
                    text.masked(),
                    text.measures(),
                    text.language(),
                    List.of(),
                    row.event().isEmpty() ? List.of() : List.of(row.event()),
                    List.of()));
        }
        return posts;
    }

    private static void print(ThemePeriod period, String trial, List<Theme> themes) {
        var lines = new StringBuilder();
        for (Theme theme : themes) {
            Map.Entry<String, Long> planted = theme.members().stream()
                    .flatMap(post -> post.topics().stream())
                    .collect(Collectors.groupingBy(event -> event, TreeMap::new, Collectors.counting()))
                    .entrySet()
                    .stream()
                    .max(Map.Entry.comparingByValue())
                    .orElse(Map.entry("", 0L));
            List<Object> cells = Arrays.asList(
                    period.date(), trial, theme.id(), theme.emerging() ? 1 : 0, theme.strength(), theme.chance(),
                    theme.posts(), planted.getKey(), planted.getValue(), theme.authors(), theme.expectedAuthors(),
                    String.join(", ", theme.words()));
            lines.append(cells.stream().map(String::valueOf).collect(Collectors.joining("\t"))).append('\n');
        }
        System.out.writeBytes(lines.toString().getBytes(StandardCharsets.UTF_8));
    }
}
