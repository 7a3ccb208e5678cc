package org.tidewatch.app.cli.options;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.time.Period;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

public final class PeriodOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--from",
            paramLabel = "DATE",
            converter = Day.class,
            description = "The first local day, such as 2021-01-06.")
    private @Nullable LocalDate from;

    @Option(names = "--to", paramLabel = "DATE", converter = Day.class, description = "The last, which is included.")
    private @Nullable LocalDate to;

    public Period period() {
        if (from != null && to != null && from.isAfter(to)) {
            throw new ParameterException(command.commandLine(), "--from " + from + " is after --to " + to);
        }
        return new Period(from, to);
    }

    public static final class Day implements ITypeConverter<LocalDate> {
        /** Unlike ISO 8601, it has no years beyond what a time can hold. */
        private static final DateTimeFormatter FORMAT = new DateTimeFormatterBuilder()
                .appendValue(ChronoField.YEAR, 4)
                .appendPattern("-MM-dd")
                .toFormatter(Locale.ROOT)
                .withResolverStyle(ResolverStyle.STRICT);

        @Override
        public LocalDate convert(String text) {
            try {
                return LocalDate.parse(text, FORMAT);
            } catch (DateTimeParseException e) {
                throw new TypeConversionException("'" + text + "' is not a date; write one such as 2021-01-06");
            }
        }
    }
}
