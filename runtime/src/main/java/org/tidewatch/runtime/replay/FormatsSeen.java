package org.tidewatch.runtime.replay;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.tidewatch.core.work.InspectionResult;
import org.tidewatch.ingest.archive.Findings;
import org.tidewatch.ingest.archive.Layout;
import org.tidewatch.runtime.provenance.InputFile;

/** The layouts and columns that an inspection meets. */
final class FormatsSeen {
    private static final int MOST_COLUMNS = 1_000;
    private static final int LONGEST_NAME = 200;

    private final Map<Layout, List<String>> sourcesByLayout = new LinkedHashMap<>();
    private final Set<String> columnNames = new LinkedHashSet<>();

    Findings in(InputFile file, Consumer<LongSupplier> opened) {
        return new Findings() {
            @Override
            public void opened(LongSupplier position) {
                opened.accept(position);
            }

            @Override
            public void layout(Layout layout) {
                sourcesByLayout
                        .computeIfAbsent(
                                new Layout("", layout.packing(), layout.format(), layout.columns()),
                                unused -> new ArrayList<>())
                        .add(file.named(layout.source()));
            }

            @Override
            public void columns(List<String> names) {
                for (String name : names) {
                    if (!name.isBlank() && name.length() <= LONGEST_NAME && columnNames.size() < MOST_COLUMNS) {
                        columnNames.add(name.strip());
                    }
                }
            }
        };
    }

    List<InspectionResult.Format> list() {
        return sourcesByLayout.entrySet().stream()
                .map(alike -> new InspectionResult.Format(
                        alike.getValue(),
                        alike.getKey().format(),
                        alike.getKey().packing(),
                        Choices.byId(alike.getKey().columns())))
                .toList();
    }

    List<String> columnNames() {
        return List.copyOf(columnNames);
    }
}
