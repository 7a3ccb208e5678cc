package org.tidewatch.scorer.calibration;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.tidewatch.core.Digests;
import org.tidewatch.scorer.files.BundledFiles;

/** Invented posts of many kinds. Two thirds set a model's int8 scales, and the rest show what int8 then does to it. */
public final class CalibrationTexts {
    private static final List<String> ALL = BundledFiles.lines("probes.txt");
    private static final int POSTS_PER_LONG_TEXT = 6;

    public static final String DIGEST = Digests.shortId(ALL.toArray(String[]::new));
    static final List<String> FOR_RANGES = withLongTexts(part(false));
    static final List<String> FOR_CHECKING = part(true);

    private CalibrationTexts() {}

    private static List<String> part(boolean third) {
        return IntStream.range(0, ALL.size())
                .filter(i -> (i % 3 == 2) == third)
                .mapToObj(ALL::get)
                .toList();
    }

    /** Late positions have embeddings of their own. */
    private static List<String> withLongTexts(List<String> posts) {
        var texts = new ArrayList<>(posts);
        texts.add(String.join(" ", posts.subList(0, 5 * POSTS_PER_LONG_TEXT)));
        texts.add(String.join("\n", posts.subList(posts.size() - POSTS_PER_LONG_TEXT, posts.size())));
        return List.copyOf(texts);
    }
}
