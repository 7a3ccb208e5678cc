package org.tidewatch.research.evaluation;

import java.util.ArrayList;
import java.util.List;

/** Cells in aligned columns: the first to the left, the rest to the right. */
public final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();

    public TextTable row(String name, List<String> cells) {
        var row = new ArrayList<>(List.of(name));
        row.addAll(cells);
        rows.add(row);
        return this;
    }

    public TextTable row(String name, String... cells) {
        return row(name, List.of(cells));
    }

    @Override
    public String toString() {
        var lines = new ArrayList<String>();
        for (List<String> row : rows) {
            var line = new StringBuilder();
            for (int column = 0; column < row.size(); column++) {
                String padding = " ".repeat(width(column) - row.get(column).length());
                line.append(column == 0 ? row.get(column) + padding : "   " + padding + row.get(column));
            }
            lines.add(line.toString().stripTrailing());
        }
        return String.join("\n", lines);
    }

    private int width(int column) {
        return rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0);
    }
}
