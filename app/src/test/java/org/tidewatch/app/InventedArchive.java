package org.tidewatch.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Forty days of invented posts, with one day that has none and a flood on another. */
final class InventedArchive {
    static final LocalDate FIRST = LocalDate.of(2024, 3, 1);
    static final LocalDate EMPTY = FIRST.plusDays(20);
    static final LocalDate FLOOD = FIRST.plusDays(35);
    static final String FLOOD_TEXT = "I am terrified of this #Flood, so scared";

    record Row(long id, String author, Instant time, String text) {
        LocalDate date() {
            return LocalDate.ofInstant(time, ZoneOffset.UTC);
        }

        String line() {
            return id + "|" + author + "|" + time + "|\"" + text + "\"";
        }
    }

    private InventedArchive() {}

    static List<Row> rows(int perDay) {
        var random = new Random(1);
        var rows = new ArrayList<Row>();
        List<String> ordinary = List.of(
                "The library opens at nine",
                "What a lovely day,\nso happy",
                "Soup for lunch",
                "Meeting moved to Friday");
        FIRST.datesUntil(FIRST.plusDays(40)).filter(day -> !day.equals(EMPTY)).forEach(day -> {
            for (int i = 0; i < perDay; i++) {
                boolean flood = random.nextDouble() < (day.equals(FLOOD) ? 0.6 : 0.02);
                String text = flood ? FLOOD_TEXT : ordinary.get(random.nextInt(ordinary.size()));
                Instant time = day.atStartOfDay(ZoneOffset.UTC)
                        .plusSeconds(random.nextInt(86_400))
                        .toInstant();
                rows.add(new Row(7_000_000_001L + rows.size(), "user" + random.nextInt(2 * perDay), time, text));
            }
        });
        return rows;
    }

    static void write(Path file, List<Row> rows, String... more) throws IOException {
        Files.write(
                file,
                Stream.of(Stream.of("id|user|created_at|text"), rows.stream().map(Row::line), Stream.of(more))
                        .flatMap(lines -> lines)
                        .toList());
    }
}
