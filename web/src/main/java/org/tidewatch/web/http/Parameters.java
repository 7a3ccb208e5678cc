package org.tidewatch.web.http;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.time.Grain;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.series.StoredDataSet;

/** A request's query parameters. Each reader refuses a bad value with a message that says what would do. */
public final class Parameters {
    /** Carries the secret of a personal server's link, and so is allowed on every route. */
    public static final String TOKEN = "token";

    private final Map<String, List<String>> values;

    /** An unknown name is refused, since a misspelt filter would otherwise return the wrong series. */
    public Parameters(Context context, String... known) {
        values = context.queryParamMap();
        values.forEach((name, given) -> {
            if (!name.equals(TOKEN)) {
                oneOf("parameter", name, List.of(known));
            }
            // The query parser drops a value that it cannot decode, and PostgreSQL's text cannot hold a NUL.
            if (given.isEmpty() || given.stream().anyMatch(value -> value.contains("\0"))) {
                throw new BadRequestResponse("'" + name + "' is not valid URL-encoded text.");
            }
        });
    }

    public StoredDataSet dataSet(DataSets dataSets) {
        String id = single("dataset")
                .orElseThrow(
                        () -> new BadRequestResponse("'dataset' is required: an id or a name from /api/v1/datasets."));
        return dataSets.find(id)
                .or(() -> dataSets.findByName(id))
                .orElseThrow(
                        () -> new NotFoundResponse("There is no data set '" + id + "'. /api/v1/datasets lists them."));
    }

    public Optional<String> choice(String name, List<String> choices) {
        return single(name).map(value -> oneOf(name, value, choices));
    }

    /** A constant of the type, by its name in lower case. */
    public <E extends Enum<E>> Optional<E> choice(String name, Class<E> type) {
        List<String> ids = Stream.of(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
        return choice(name, ids).map(id -> Enum.valueOf(type, id.toUpperCase(Locale.ROOT)));
    }

    /** The parameter {@code kind}. */
    public Optional<Dimension> kindOfPlace() {
        return choice("kind", Dimension.OF_PLACES.stream().map(Dimension::id).toList())
                .flatMap(unused -> choice("kind", Dimension.class));
    }

    public Grain grain() {
        return choice("grain", Grain.class).orElse(Grain.DAY);
    }

    /** The parameter may be repeated or hold a list with commas. Without it, all known signals are meant. */
    public List<String> signals(List<String> known) {
        return values.getOrDefault("signal", known).stream()
                .flatMap(list -> Stream.of(list.split(",", -1)))
                .map(signal -> oneOf("signal", signal, known))
                .distinct()
                .toList();
    }

    public Optional<LocalDate> from() {
        return date("from");
    }

    public Optional<LocalDate> to() {
        Optional<LocalDate> to = date("to");
        if (to.isPresent() && from().filter(from -> from.isAfter(to.get())).isPresent()) {
            throw new BadRequestResponse("'from' is after 'to'.");
        }
        return to;
    }

    public Optional<LocalDate> date(String name) {
        return single(name).map(text -> {
            try {
                if (text.length() == "2021-01-06".length()) {
                    return LocalDate.parse(text);
                }
            } catch (DateTimeParseException expected) {
                // Refused below, like a year of more than four digits.
            }
            throw new BadRequestResponse("'%s' must be a date such as 2021-01-06, not '%s'.".formatted(name, text));
        });
    }

    public Optional<String> single(String name) {
        List<String> given = values.getOrDefault(name, List.of());
        if (given.size() > 1) {
            throw new BadRequestResponse("'" + name + "' is given more than once.");
        }
        return given.stream().findFirst();
    }

    public static String oneOf(String what, String value, List<String> choices) {
        if (!choices.contains(value)) {
            throw new BadRequestResponse(
                    "Unknown %s '%s'. Use one of: %s.".formatted(what, value, String.join(", ", choices)));
        }
        return value;
    }
}
