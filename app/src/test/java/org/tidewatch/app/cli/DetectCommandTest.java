package org.tidewatch.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.app.cli.detect.DetectCommand;
import picocli.CommandLine;

class DetectCommandTest {
    private static final LocalDate FIRST = LocalDate.of(2024, 1, 1);
    private static final int DAYS = 70;
    private static final int SPIKE = 65;
    private static final String CLEAN = table("date,count", t -> date(t) + "," + count(t));

    @TempDir
    Path folder;

    private record Result(int status, String out, String err) {
        List<String> rows() {
            return out.lines().skip(1).toList();
        }

        List<String> alarms() {
            return rows().stream()
                    .filter(row -> row.matches(".*,1,[-\\d]+,\\w+,\\w+"))
                    .toList();
        }
    }

    private static LocalDate date(int t) {
        return FIRST.plusDays(t);
    }

    private static int count(int t) {
        return t == SPIKE ? 3000 : 1000 + t * 37 % 50;
    }

    private static String table(String header, IntFunction<String> row) {
        return header + "\n" + IntStream.range(0, DAYS).mapToObj(row).collect(Collectors.joining("\n")) + "\n";
    }

    private static Result run(List<String> arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = new CommandLine(new DetectCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler(TidewatchCommand.commandLine().getExecutionExceptionHandler())
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err, true))
                .execute(arguments.toArray(String[]::new));
        assertThat(err.toString()).doesNotContain("\tat ");
        return new Result(status, out.toString(), err.toString());
    }

    private Result detect(String content, String... options) throws IOException {
        var arguments = new ArrayList<>(List.of(options));
        arguments.add(Files.writeString(folder.resolve("counts.csv"), content).toString());
        return run(arguments);
    }

    @Test
    void printsARowForEachDayAndSaysThatTheFirstTwoWeeksAreWarmUp() throws IOException {
        Result result = detect(CLEAN);
        assertThat(result.status()).isZero();
        assertThat(result.out())
                .startsWith(
                        "series,date,observed,expected,upper,score,alarm,episode,kind,severity\nall,2024-01-01,1000,,,,0,,,\n");
        assertThat(result.rows()).hasSize(DAYS);
        assertThat(result.rows().get(13)).endsWith(",,,,0,,,");
        assertThat(result.rows().get(14)).matches("all,2024-01-15,1018,10\\d\\d[.\\d]*,1\\d{3},-?[.\\d]+,0,,,");
        assertThat(result.alarms()).singleElement().asString().startsWith("all,2024-03-06,3000,");
        assertThat(result.err()).contains("warm-up").contains(": 14");
    }

    @ParameterizedTest
    @CsvSource({"9000, 9000", "4000, 5000"})
    void summedRowsAreJudgedAsTheirSumWithASharedTotalCountedOnce(int one, int other) throws IOException {
        String header = "date,count,total";
        String parts =
                table(header, t -> "%s,%d,%d\n%s,300,%d".formatted(date(t), count(t) - 300, one, date(t), other));

        assertThat(detect(parts).err()).contains("--sum-rows");
        assertThat(detect(parts, "--sum-rows").out())
                .isEqualTo(detect(table(header, t -> date(t) + "," + count(t) + ",9000"))
                        .out());
    }

    @Test
    void aSumWithAnEmptyOrBadPartIsAGapAndOneWithFewerRowsIsNoted() throws IOException {
        Result result = detect(
                "date,count\n2024-01-01,2\n2024-01-01,2\n2024-01-02,5\n2024-01-02,\n2024-01-03,5\n2024-01-03,x\n2024-01-04,7\n",
                "--sum-rows");

        assertThat(result.rows()).map(row -> row.split(",", -1)[2]).containsExactly("4", "", "", "7");
        assertThat(result.err()).contains("1 of 4 dates have fewer than 2 rows");
    }

    @ParameterizedTest
    @CsvSource({"2 3 5, one row is the sum of the others", "6 7, above their total of 10"})
    void refusesASumThatCountsPostsTwice(String counts, String cause) throws IOException {
        Result result = detect("date,count,total\n" + counts.replaceAll("(\\d) ?", "2024-01-01,$1,10\n"), "--sum-rows");

        assertThat(result.status()).isOne();
        assertThat(result.err()).contains(cause);
    }

    @Test
    void namesASeriesThatIsStillWarmingUp() throws IOException {
        assertThat(detect("series,date,count\nflu,2024-01-01,3\n").err()).contains("cannot alarm yet: flu");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ears-c1", "EARS_C2", "c3", "farrington", "noufaily"})
    void namedMethodsFindTheSpike(String method) throws IOException {
        Result result = detect(CLEAN, "--method", method);
        assertThat(result.alarms()).first().asString().startsWith("all,2024-03-06,3000,");
        assertThat(result.out()).isNotEqualTo(detect(CLEAN).out());
    }

    @Test
    void moreFalseAlarmsMeanALowerBound() throws IOException {
        double usual = Double.parseDouble(detect(CLEAN).rows().get(30).split(",")[4]);
        double keen = Double.parseDouble(
                detect(CLEAN, "--false-alarms", "10").rows().get(30).split(",")[4]);
        assertThat(keen).isLessThan(usual);
    }

    @Test
    void aRiseInAllTrafficRaisesNothing() throws IOException {
        assertThat(detect(table("date,count,total", t -> date(t) + "," + count(t) + "," + 20 * count(t)))
                        .alarms())
                .isEmpty();
    }

    @Test
    void aSpreadsheetsFileGivesTheSameResult() throws IOException {
        String saved = "\uFEFFDaily counts\n\n"
                + table(" Count ;Note;DATE", t -> count(t) + ",0;x;" + date(t)).replace("\n", "\r\n") + ";;\r\n";
        assertThat(detect(saved).out()).isEqualTo(detect(CLEAN).out());
        assertThat(detect(saved).err()).contains("Columns not used: note");
    }

    @Test
    void shuffledAndRepeatedRowsGiveTheSameResult() throws IOException {
        String sorted = table("series,date,count", t -> "a," + date(t) + ",7\nb," + date(t) + "," + count(t));
        var rows = new ArrayList<>(sorted.lines().skip(1).toList());
        rows.addAll(List.copyOf(rows.subList(10, 30)));
        Collections.shuffle(rows, new Random(1));
        assertThat(detect("series,date,count\n" + String.join("\n", rows)).out())
                .isEqualTo(detect(sorted).out());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dd/MM/yyyy",
                "M/d/yyyy",
                "d MMM yyyy",
                "yyyyMMdd",
                "yyyy-MM-dd'T00:00:00+09:00'",
                "yyyy-MM-dd' 23:00:00.000-0800'"
            })
    void datesAreReadAsWritten(String pattern) throws IOException {
        var format = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
        assertThat(detect(table("date,count", t -> format.format(date(t)) + "," + count(t)))
                        .out())
                .isEqualTo(detect(CLEAN).out());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {"1,234|1234", "1 234|1234", "1'234|1234", "1.234.567|1234567", "12.0|12", "1e+05|100000"})
    void wholeNumbersAreReadHoweverTheyAreWritten(String written, String value) throws IOException {
        assertThat(detect("date;count\n2024-01-01;" + written).rows())
                .containsExactly("all,2024-01-01," + value + ",,,,0,,,");
    }

    @Test
    void anAmbiguousFileNamesTheOptionThatSettlesIt() throws IOException {
        String file = "date;count\n01/02/2024;2.000\n";
        assertThat(detect(file).err()).contains("counts.csv:2", "01/02/2024", "--date-order");
        assertThat(detect(file, "--date-order", "dmy").err()).contains("counts.csv:2", "2.000", "--decimal-mark");
        assertThat(detect(file, "--date-order", "dmy", "--decimal-mark", "comma")
                        .rows())
                .containsExactly("all,2024-02-01,2000,,,,0,,,");
        assertThat(detect(file, "--date-order", "mdy", "--decimal-mark", "point")
                        .rows())
                .containsExactly("all,2024-01-02,2,,,,0,,,");
    }

    @Test
    void emptyCellsAreGapsAndNotZeros() throws IOException {
        List<String> lost = List.of(",20000", "NA,20000", "0,0", "900,");
        IntFunction<String> row = t -> date(t) + "," + count(t) + ",20000";
        Result empty = detect(
                table("date,count,total", t -> t >= 30 && t < 34 ? date(t) + "," + lost.get(t - 30) : row.apply(t)));
        Result absent = detect(table("date,count,total", t -> t >= 30 && t < 34 ? "" : row.apply(t)));
        assertThat(empty.rows())
                .containsAll(absent.rows())
                .contains("all,2024-01-31,,,,,0,,,", "all,2024-02-03,900,,,,0,,,");
        assertThat(empty.err()).contains("gaps, for an empty count or an empty or zero total: 4");
    }

    @Test
    void aSeriesWithNoTotalsIsJudgedOnItsCounts() throws IOException {
        assertThat(detect(table("date,count,total", t -> date(t) + "," + count(t) + ",NA"))
                        .out())
                .isEqualTo(detect(CLEAN).out());
    }

    @Test
    void brokenRowsAreReportedAndTheRestIsJudged() throws IOException {
        Result result = detect(
                "date,count,total\n2024-01-01,-3,9\n2024-02-30,1,9\n2024-01-03,2.5,9\n2024-01-04,10,9\n2024-01-05,1,9\n");
        assertThat(result.status()).isZero();
        assertThat(result.rows()).containsExactly("all,2024-01-05,1,,,,0,,,");
        assertThat(result.err())
                .contains(":2: count '-3'", ":3: '2024-02-30'", ":4: count '2.5'", ":5: the count 10 is above")
                .contains("have no output: 4");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "date,count/2024-01-01,1/2024-01-01,2|lines 2 and 3 give different values",
                "day,n/2024-01-01,1|--date-column and --count-column",
                "date,count,Count/2024-01-01,1,2|two columns are called 'count'",
                "date,count|found no row"
            })
    void aFileThatCannotBeJudgedFailsWithTheCause(String lines, String cause) throws IOException {
        Result result = detect(lines.replace('/', '\n'));
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains(cause);
    }

    @Test
    void columnsMayHaveOtherNames() throws IOException {
        String file = CLEAN.replace("date,count", "Day,New cases");
        assertThat(detect(file, "--date-column", "day", "--count-column", "New cases")
                        .out())
                .isEqualTo(detect(CLEAN).out());
        assertThat(detect(CLEAN, "--total-column", "all").err()).contains("there is no column 'all'");
    }

    @Test
    void isoWeeksAreReadAsTheirMondays() throws IOException {
        LocalDate first = LocalDate.of(2020, 9, 7);
        Result weeks = detect(table(
                "week,count",
                t -> first.plusWeeks(t).format(DateTimeFormatter.ISO_WEEK_DATE).substring(0, 8) + "," + count(t)));

        assertThat(weeks.rows()).hasSize(DAYS).anyMatch(row -> row.startsWith("all,2020-12-28,"));
        assertThat(weeks.alarms()).singleElement().asString().startsWith("all,2021-12-06,3000,");
    }

    @Test
    void withDatesAcrossEachRowIsASeries() throws IOException {
        String dates = IntStream.range(0, DAYS).mapToObj(t -> "," + date(t)).collect(Collectors.joining());
        String counts = IntStream.range(0, DAYS).mapToObj(t -> "," + count(t)).collect(Collectors.joining());

        assertThat(detect("region" + dates + "\nall" + counts).out())
                .isEqualTo(detect(CLEAN).out());
    }

    @Test
    void anotherEncodingIsReadWhenItIsNamed() throws IOException {
        String file = Files.writeString(
                        folder.resolve("old.csv"),
                        "series,date,count\nKärnten,2024-01-01,3\n",
                        Charset.forName("windows-1252"))
                .toString();

        assertThat(run(List.of(file)).err()).contains("--encoding");
        assertThat(run(List.of(file, "--encoding", "windows-1252")).rows())
                .containsExactly("Kärnten,2024-01-01,3,,,,0,,,");
    }

    @Test
    void namesStayText() throws IOException {
        assertThat(detect("series,date,count\n\"=SUM(1,2)\",2024-01-01,3\n").rows())
                .containsExactly("\"'=SUM(1,2)\",2024-01-01,3,,,,0,,,");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"--method=cusum", "--false-alarms=0", "--false-alarms=NaN", "--baseline=28", "--pearson-scale"})
    void wrongOrIdleOptionsAreRefused(String option) throws IOException {
        assertThat(detect(CLEAN, option).status()).isEqualTo(2);
    }

    @Test
    void readsStandardInput() throws IOException {
        InputStream usual = System.in;
        System.setIn(new ByteArrayInputStream(CLEAN.getBytes(UTF_8)));
        try {
            assertThat(run(List.of("-")).out()).isEqualTo(detect(CLEAN).out());
        } finally {
            System.setIn(usual);
        }
    }
}
