package org.tidewatch.core.detect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;

/** Reads a table that has no quoting, as rows of cells by column name. */
final class PlainCsv {
    private PlainCsv() {}

    static List<Map<String, String>> read(Path file) throws IOException {
        try (InputStream raw = Files.newInputStream(file);
                InputStream bytes = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
            List<String[]> rows = new String(bytes.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.split("[,\t]", -1))
                    .toList();
            String[] header = rows.get(0);
            return rows.stream()
                    .skip(1)
                    .map(cells -> IntStream.range(0, header.length)
                            .boxed()
                            .collect(Collectors.toMap(at -> header[at], at -> cells[at])))
                    .toList();
        }
    }
}
