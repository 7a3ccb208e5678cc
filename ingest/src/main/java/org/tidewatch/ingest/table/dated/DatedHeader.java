package org.tidewatch.ingest.table.dated;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.archive.time.Timestamps;

/** Knows a dated table's header: it names a column of dates, or is itself a row of dates. */
final class DatedHeader {
    private static final Pattern DATE_NAME =
            Pattern.compile("day|week|month|period|time|timestamp|datetime|datum|fecha|ds");
    private static final Pattern DATE_PHRASE =
            Pattern.compile("(.+_)?date(_.+)?|(week|month|period)_(start|begin|commenc|end|of).*");
    private static final int FEWEST_ACROSS = 5;

    private DatedHeader() {}

    /** A title such as "Export date, 2024-05-01" is no header. */
    static boolean is(List<String> names, List<String> dateColumns) {
        long dates = names.stream().filter(DatedHeader::isDate).count();
        return dates >= FEWEST_ACROSS
                || (dates == 0
                        && dateColumn(names, dateColumns) >= 0
                        && names.stream().filter(name -> !name.isEmpty()).count() > 1);
    }

    /** The one that the user names, or else the likeliest; -1 if there is none. */
    static int dateColumn(List<String> names, List<String> chosen) {
        return Stream.<Predicate<String>>of(
                        name -> chosen.stream().map(Table::columnName).anyMatch(name::equals),
                        "date"::equals,
                        DATE_PHRASE.asMatchPredicate(),
                        DATE_NAME.asMatchPredicate())
                .flatMap(test -> names.stream().filter(test))
                .mapToInt(names::indexOf)
                .findFirst()
                .orElse(-1);
    }

    /** Also of a cell that was made a column's name, which loses its dashes, points and spaces. */
    static boolean isDate(String cell) {
        return cell.chars().anyMatch(Character::isDigit)
                && Stream.of(cell.replace('_', '-'), cell.replace('_', ' '))
                        .anyMatch(text -> Timestamps.looksLikeTime(
                                DateCells.asDay(text.strip().toUpperCase(Locale.ROOT))));
    }
}
