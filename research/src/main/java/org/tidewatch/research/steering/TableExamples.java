package org.tidewatch.research.steering;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.tidewatch.core.SettingFault;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.evaluation.LabelNames;
import org.tidewatch.research.evaluation.Omissions;
import org.tidewatch.research.heads.LabelMeanings;
import org.tidewatch.research.labels.LabelledText;
import org.tidewatch.research.labels.LabelledTexts;
import org.tidewatch.scorer.custom.CustomSignal.Label;

/** A sample of a table's different texts with a label, and of those without it. */
record TableExamples(List<String> with, List<String> without) {
    private static final int MOST_ROWS = 200_000;
    private static final int FEWEST = 10;
    private static final int MOST = 400;

    /** More than the language model is given to read. */
    private static final int MOST_CHARACTERS = 400;

    static TableExamples of(Aim aim, Subject.Table table, ProgressListener progress) {
        var omissions = new Omissions();
        LabelledTexts texts = table.texts().read(new LabelNames(Map.of(), null), MOST_ROWS, omissions, progress);
        var spellings = new TreeSet<String>();
        texts.rows().forEach(row -> row.codings().forEach(spellings::addAll));
        if (spellings.stream().allMatch(LabelMeanings::isMissing)) {
            throw new SettingFault(aim.setting(), aim + ": the table has no labelled rows.");
        }
        var meanings = new LabelMeanings(spellings, Map.of(), texts.subject());
        var labels = new TreeSet<String>();
        spellings.forEach(spelling -> meanings.of(List.of(spelling)).ifPresent(labels::addAll));
        String label = labelOf(aim, table, labels, meanings);

        var with = new LinkedHashSet<String>();
        var without = new LinkedHashSet<String>();
        for (LabelledText row : texts.rows()) {
            String text =
                    StringUtils.left(StringUtils.normalizeSpace(row.passage().text()), MOST_CHARACTERS);
            for (List<String> coding : row.codings()) {
                meanings.of(coding)
                        .filter(given -> !text.isEmpty())
                        .ifPresentOrElse(
                                given -> (given.contains(label) ? with : without).add(text),
                                () -> omissions.add("no text or no label", row.line()));
            }
        }
        Omissions.describe(omissions.list()).forEach(line -> progress.note("Rows left out: " + line.strip()));
        if (Math.min(with.size(), without.size()) < FEWEST) {
            throw new SettingFault(
                    aim.setting(),
                    "%s: the table has %d different texts with the label %s and %d without, and needs %d of each."
                            .formatted(aim, with.size(), label, without.size(), FEWEST));
        }
        return new TableExamples(sampleOf(with), sampleOf(without));
    }

    private static String labelOf(Aim aim, Subject.Table table, TreeSet<String> labels, LabelMeanings meanings) {
        String asked = table.label();
        if (asked == null && labels.size() == 1) {
            return labels.first();
        }
        if (asked != null) {
            Set<String> meant = meanings.of(List.of(asked)).orElse(Set.of(Label.nameFor(asked)));
            if (meant.size() == 1 && labels.containsAll(meant)) {
                return meant.iterator().next();
            }
        }
        throw new SettingFault(
                aim.setting(), aim + ": name one of the table's labels after a #: " + String.join(", ", labels));
    }

    private static List<String> sampleOf(Set<String> texts) {
        var shuffled = new ArrayList<>(texts);
        Collections.shuffle(shuffled, new Random(1));
        return List.copyOf(shuffled.subList(0, Math.min(MOST, shuffled.size())));
    }
}
