package org.tidewatch.sink.export;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Rows that stream from their source, so that an export of any size needs little memory. */
public final class Table<R> {
    private final List<Column<R>> columns;
    private final Consumer<Consumer<R>> rows;

    public Table(List<Column<R>> columns, Consumer<Consumer<R>> rows) {
        this.columns = columns;
        this.rows = rows;
    }

    Table<R> with(Column<R> last) {
        return new Table<>(Stream.concat(columns.stream(), Stream.of(last)).toList(), rows);
    }

    List<Column<R>> columns() {
        return columns;
    }

    void forEach(Consumer<R> action) {
        rows.accept(action);
    }
}
