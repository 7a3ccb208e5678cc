package org.tidewatch.scorer.custom;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How a signal was made. None of it bears on a score.
 *
 * @param remake a command that makes it again, which the user is given when its encoder has changed; may be empty
 * @param words those that it was made from, in named lists, such as its seeds or its two poles
 * @param details such as the labelled file, its checksum and the measured quality. Never a text from that file
 */
public record Origin(String remake, Map<String, List<String>> words, Map<String, String> details)
        implements Serializable {
    public static final Origin UNKNOWN = new Origin("", Map.of(), Map.of());

    /** The maps keep their order, so give them one, or the file will differ from run to run. */
    public Origin {
        var copied = new LinkedHashMap<String, List<String>>();
        words.forEach((name, list) -> copied.put(name, List.copyOf(list)));
        words = Collections.unmodifiableMap(copied);
        details = Collections.unmodifiableMap(new LinkedHashMap<>(details));
    }
}
