package org.tidewatch.runtime.themes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DaySpoolTest {

    @Test
    void eachDayGetsItsRecordsInOrderAndNoFileIsInSight(@TempDir Path folder) throws IOException {
        var random = new Random(1);
        var expected = new TreeMap<LocalDate, List<byte[]>>();
        try (var spool = new DaySpool(folder, 500)) {
            for (int i = 0; i < 1000; i++) {
                var record = new byte[random.nextInt(100)];
                random.nextBytes(record);
                LocalDate date = LocalDate.ofEpochDay(random.nextInt(20) - 10);
                spool.add("wanted", date, record);
                spool.add("other", date.plusDays(1), new byte[3]);
                expected.computeIfAbsent(date, unused -> new ArrayList<>()).add(record);
            }

            assertThat(spool.dates("wanted")).containsExactlyElementsOf(expected.keySet());
            for (var day : expected.entrySet()) {
                var read = new ArrayList<byte[]>();
                spool.forEach("wanted", day.getKey(), read::add);
                assertThat(read).containsExactlyElementsOf(day.getValue());
            }
            assertThat(spool.dates("none")).isEmpty();
            assertThat(folder).isEmptyDirectory();
        }
    }
}
