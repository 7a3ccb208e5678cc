package org.tidewatch.ingest.archive;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.tidewatch.ingest.Whereabouts;
import org.tidewatch.ingest.archive.draft.OriginParts;
import org.tidewatch.ingest.archive.draft.OriginParts.Part;

/** The columns of a table that say where a post comes from. */
final class OriginColumns {
    private record Column(Part part, int index) {}

    private final List<Column> columns = new ArrayList<>();
    private final List<String> header;

    /** {@code indexes} has the columns of the fields. None of another field is taken for an origin, but for the split's. */
    OriginColumns(List<String> header, Map<Field, Integer> indexes, ReadOptions options) {
        this.header = header;
        Map<Part, String> named = OriginParts.namedIn(options.columns());
        named.forEach((part, name) -> columns.add(new Column(part, header.indexOf(Table.columnName(name)))));
        for (Part part : named.isEmpty() ? Part.values() : new Part[0]) {
            part.names().stream()
                    .map(header::indexOf)
                    .filter(index ->
                            index >= 0 && (!indexes.containsValue(index) || index.equals(indexes.get(Field.SPLIT))))
                    .forEach(index -> columns.add(new Column(part, index)));
        }
    }

    boolean uses(int index) {
        return columns.stream().anyMatch(column -> column.index() == index);
    }

    List<String> names() {
        return columns.stream().map(column -> header.get(column.index())).toList();
    }

    Whereabouts in(List<String> cells) {
        var parts = new OriginParts();
        columns.forEach(column -> parts.put(column.part(), 0, cells.get(column.index())));
        return parts.whereabouts();
    }
}
