package org.tidewatch.ingest.archive.workbook;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.archive.draft.Numbers;

/** Spells a sheet's cells as text. A date there is a number of days, known only by how it is shown. */
final class SheetCells {
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^\\]]*]|\\\\.");
    private static final Pattern DATE = Pattern.compile("(?i)[ydh]");
    private static final Pattern CLOCK = Pattern.compile("(?i)h");
    /** How a workbook writes the characters that XML cannot hold, such as a carriage return. */
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private static final int LAST_DAY = 2_958_465;

    private SheetCells() {}

    static String textOf(@Nullable Cell cell) {
        if (cell == null || cell.getType() == CellType.ERROR) {
            return "";
        }
        if (cell.getValue() instanceof BigDecimal number) {
            return numberOrDate(cell, number);
        }
        String text = cell.getText();
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))))
                        .replace("\r\n", "\n")
                : text;
    }

    private static String numberOrDate(Cell cell, BigDecimal number) {
        String format = LITERALS.matcher(Objects.requireNonNullElse(cell.getDataFormatString(), ""))
                .replaceAll("");
        int id = Objects.requireNonNullElse(cell.getDataFormatId(), 0);
        // These are built in, and depend on the language.
        boolean localDate = (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
        double days = number.doubleValue();
        if (!(localDate || DATE.matcher(format).find()) || days < 0 || days > LAST_DAY) {
            return Numbers.spelled(number);
        }
        LocalDateTime time = cell.asDate();
        if (days < 1) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        return time.toLocalTime().equals(LocalTime.MIDNIGHT)
                        && !CLOCK.matcher(format).find()
                ? time.toLocalDate().toString()
                : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    }
}
