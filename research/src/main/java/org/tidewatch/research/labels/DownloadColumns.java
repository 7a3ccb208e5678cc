package org.tidewatch.research.labels;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.validation.Interval;
import org.tidewatch.research.evaluation.LabelColumns;
import org.tidewatch.research.heads.LabelMeanings;

/** The columns that only the download of the Validate page has. */
final class DownloadColumns {
    private static final String STRATUM = "stratum";
    private static final String DECISION = "model_decision";
    private static final String FRAME = "frame_posts";
    private static final String FLAGGED = "frame_flagged_";

    private final List<String> header;
    private final List<LabelColumns> coders;

    private DownloadColumns(List<String> header) {
        this.header = header;
        coders = IntStream.range(0, header.size())
                .filter(at -> header.get(at).startsWith("coder_"))
                .<LabelColumns>mapToObj(at -> new LabelColumns.Names(header.get(at), at))
                .toList();
    }

    /** Null for any other table. */
    static @Nullable DownloadColumns in(List<String> header) {
        return header.containsAll(List.of(STRATUM, DECISION)) ? new DownloadColumns(header) : null;
    }

    /** The labels of each coder who gave any. */
    List<List<String>> codingsIn(List<String> cells) {
        return coders.stream()
                .map(coder -> coder.labelsIn(cells))
                .filter(said -> said.stream().noneMatch(LabelMeanings::isMissing))
                .toList();
    }

    LabelledText.Drawn drawnIn(List<String> cells) {
        List<String> decision = new LabelColumns.Names(DECISION, header.indexOf(DECISION)).labelsIn(cells);
        return new LabelledText.Drawn(
                cell(cells, STRATUM), decision.contains("") ? "" : cell(cells, "model"), decision);
    }

    /** Every row repeats them. A download of release 0.1.0 has none. */
    Map<String, Interval> flaggedSharesIn(List<String> cells) {
        var shares = new HashMap<String, Interval>();
        double posts = number(cells, FRAME);
        for (String column : header) {
            double flagged = column.startsWith(FLAGGED) ? number(cells, column) : Double.NaN;
            if (flagged > 0 && flagged < posts) {
                shares.put(column.substring(FLAGGED.length()), Interval.ofShare(flagged / posts, posts));
            }
        }
        return shares;
    }

    private double number(List<String> cells, String column) {
        return NumberUtils.toDouble(cell(cells, column).replace(',', '.'), Double.NaN);
    }

    private String cell(List<String> cells, String column) {
        return header.contains(column) ? cells.get(header.indexOf(column)).strip() : "";
    }
}
