package org.tidewatch.ingest.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.Json;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.time.Timestamps;
import org.tidewatch.ingest.connect.Payloads;

/** Seeded, so that a failure repeats. {@code -Dfuzz.scale=N} runs N times as many cases. */
class FuzzTest {
    private static final int SCALE = Integer.getInteger("fuzz.scale", 1);
    private static final String TABLE =
            "id,user,date,text\n1,a,13/01/2021 10:00,\"one\n\"\"two\"\"\"\n2,b,1609927200,café\n";
    private static final String ODD_VALUES = """
            [null, true, "", " ", 0, -1, 1.5, 1e400, 1e-999999999, 9e999999999, 9223372036854775807, 99999999999999999999, [], {}, [[]], [null],
            [{}], "\\ud83d", "<a>@", "+999999999-12-31T23:59:59Z", "2021-02-30T10:00:00Z", {"result": 1}, "delete", "retweeted"]""";

    private final Random random = new Random(5);

    @Test
    void anyValueAnywhereInAPlatformsJsonIsAccountedFor() throws Exception {
        List<String> lines = JsonFormatsTest.platforms().lines().toList();
        JsonNode odd = Payloads.parse(ODD_VALUES);
        int posts = 0;
        for (int round = 0; round < 6_000 * SCALE; round++) {
            JsonNode line = Payloads.parse(lines.get(random.nextInt(lines.size())));
            for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
                List<ObjectNode> objects = objectsIn(line, new ArrayList<>());
                ObjectNode object = objects.get(random.nextInt(objects.size()));
                String key = object.propertyStream()
                        .skip(random.nextInt(Math.max(1, object.size())))
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse("text");
                object.set(key, odd.get(random.nextInt(odd.size())).deepCopy());
            }
            Read read = Read.text(Json.text(line));
            assertThat(read.items()).as("%s", line).isNotEmpty();
            for (Item.RawPost post : read.posts()) {
                assertThat(post.identity()).as("%s", line).isNotBlank().isNotEqualTo("null");
                assertThat(post.time().toEpochMilli()).as("%s", line).isNotZero();
                posts++;
            }
        }
        assertThat(posts).isGreaterThan(1_000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "table", "lines", "array", "gzip", "bzip2", "xz", "zstd", "zip", "tar", "xlsx", "sheet", "parquet"
            })
    void damagedBytesGiveRejectsOrAMessageAndNeverACrash(String kind) throws IOException {
        byte[] whole = sample(kind);
        int noticed = 0;
        for (int round = 0; round < 150 * SCALE; round++) {
            byte[] damaged = kind.equals("sheet") ? withDamagedXml(whole) : damaged(whole);
            try {
                noticed += Read.bytes(damaged, Read.UTC).rejects().isEmpty() ? 0 : 1;
            } catch (TidewatchException e) {
                assertThat(e).hasMessageStartingWith("posts");
                noticed++;
            }
        }
        assertThat(noticed).isGreaterThan(20);
    }

    @Test
    void anyTextThatACsvWriterWritesIsReadBack() throws IOException {
        String[] pieces = {"a", " ", ",", ";", "|", "\t", "\"", "\n", "é", "🌊", "\\", "'", "\uFFFD"};
        for (int round = 0; round < 200 * SCALE; round++) {
            var file = new StringWriter();
            var texts = new ArrayList<String>();
            try (var table = CsvWriter.builder()
                    .fieldSeparator(",;|\t".charAt(round % 4))
                    .build(file)) {
                table.writeRecord("text", "date");
                for (int row = 0; row < 20; row++) {
                    texts.add(random.ints(random.nextInt(12), 0, pieces.length)
                            .mapToObj(at -> pieces[at])
                            .reduce("", String::concat));
                    table.writeRecord(texts.get(row), "2021-01-06");
                }
            }
            assertThat(Read.text(file.toString()).texts()).isEqualTo(texts);
        }
    }

    @Test
    void anyTimeThatTheJdkWritesIsReadBack() {
        var timestamps = new Timestamps("file", Read.UTC);
        List<DateTimeFormatter> spellings = Stream.of(
                        "uuuu-MM-dd'T'HH:mm:ss.SSSX",
                        "uuuu-MM-dd HH:mm:ssxxx",
                        "uuuu-MM-dd HH:mm:ss z",
                        "MMM d, uuuu h:mm:ss a z",
                        "EEE MMM dd HH:mm:ss zzz uuuu",
                        "EEE MMM dd HH:mm:ss xx uuuu")
                .map(pattern -> DateTimeFormatter.ofPattern(pattern, Locale.US))
                .toList();
        List<String> zones = List.of("UTC", "Europe/Vienna", "America/Los_Angeles", "Australia/Adelaide");
        for (int round = 0; round < 2_000 * SCALE; round++) {
            var time = Instant.ofEpochSecond(random.nextLong(1_000_000_000L, 1_900_000_000L));
            String text = spellings
                    .get(round % spellings.size())
                    .format(time.atZone(ZoneId.of(zones.get(random.nextInt(zones.size())))));
            assertThat(timestamps.parse(text)).as(text).isEqualTo(time);
        }
    }

    private static List<ObjectNode> objectsIn(JsonNode node, List<ObjectNode> found) {
        if (node instanceof ObjectNode object) {
            found.add(object);
        }
        node.forEach(child -> objectsIn(child, found));
        return found;
    }

    private static byte[] sample(String kind) throws IOException {
        return switch (kind) {
            case "table" -> TABLE.getBytes(UTF_8);
            case "lines" -> JsonFormatsTest.platforms().getBytes(UTF_8);
            case "array" ->
                JsonFormatsTest.platforms().lines().toList().toString().getBytes(UTF_8);
            case "parquet" -> Packed.parquet("snappy");
            case "xlsx", "sheet" ->
                Packed.workbook(workbook -> {
                    var sheet = workbook.newWorksheet("Posts");
                    TypedTablesTest.row(sheet, 0, "id", "date", "text");
                    TypedTablesTest.row(sheet, 1, 1, LocalDateTime.of(2021, 1, 6, 10, 0), "one");
                });
            default -> Packed.in(kind, TABLE);
        };
    }

    /** The zip file stays valid, so that the damage reaches the workbook's reader. */
    private byte[] withDamagedXml(byte[] workbook) throws IOException {
        var parts = new TreeMap<String, byte[]>();
        try (var zip = ZipFile.builder().setByteArray(workbook).get()) {
            for (var part : Collections.list(zip.getEntries())) {
                parts.put(part.getName(), zip.getInputStream(part).readAllBytes());
            }
        }
        String name = List.copyOf(parts.keySet()).get(random.nextInt(parts.size()));
        parts.put(name, damaged(parts.get(name)));
        return Packed.zip(parts);
    }

    private byte[] damaged(byte[] whole) {
        byte[] bytes = whole.clone();
        for (int changes = 1 + random.nextInt(3); changes > 0 && bytes.length > 0; changes--) {
            int at = random.nextInt(bytes.length);
            switch (random.nextInt(8)) {
                case 0 -> bytes = Arrays.copyOf(bytes, at);
                case 1 -> bytes = ArrayUtils.remove(bytes, at);
                case 2 -> bytes = ArrayUtils.insert(at, bytes, (byte) "\"\n\r,[{9".charAt(random.nextInt(7)));
                case 3, 4 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
                default -> bytes[at] = (byte) random.nextInt();
            }
        }
        return bytes;
    }
}
