package org.tidewatch.ingest.archive.draft;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.tidewatch.core.Setting;
import org.tidewatch.core.SettingFault;
import org.tidewatch.ingest.Item;

/**
 * The rows of one file whose times are ambiguous. A few odd ones among clear ones are rejected. More would bias the
 * counts if they were left out, so they stop the file until the user gives the setting that they need.
 */
final class DoubtfulTimes {
    private static final int CLEAR_FOR_EACH_ODD = 20;
    private static final int MAX_ODD = 1_000;

    private record Doubt(Setting setting, Item.Reject reject) {}

    private final List<Doubt> doubts = new ArrayList<>();
    private long clear;

    void noteClear() {
        clear++;
    }

    void add(Setting setting, Item.Reject reject) {
        doubts.add(new Doubt(setting, reject));
        if (doubts.size() > MAX_ODD) {
            throw refusal();
        }
    }

    void finish(Consumer<Item> items) {
        boolean few = doubts.size() == 1 ? clear > 1 : (long) doubts.size() * CLEAR_FOR_EACH_ODD <= clear;
        if (!few) {
            throw refusal();
        }
        doubts.forEach(doubt -> items.accept(doubt.reject()));
    }

    private SettingFault refusal() {
        Doubt first = doubts.stream()
                .min(Comparator.comparingLong(doubt -> doubt.reject().line()))
                .orElseThrow();
        return new SettingFault(first.setting(), first.reject().message());
    }
}
