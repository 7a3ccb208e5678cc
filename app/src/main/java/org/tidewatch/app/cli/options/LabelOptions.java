package org.tidewatch.app.cli.options;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.work.LabelTableRequest;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How to read a table whose labels are set beside a model's decisions. */
public final class LabelOptions {
    @Option(
            names = "--task",
            paramLabel = "TASK",
            description =
                    "Needed when the labels fit more than one task. 'evaluate' takes the name of a single --signal.")
    private @Nullable String task;

    @Option(
            names = "--map",
            paramLabel = "NAME=SIGNAL",
            description = "What a label or a 0/1 column means: a signal or none. The NAME * is any unknown label.")
    private Map<String, String> mapping = new LinkedHashMap<>();

    @Option(names = "--text-column", paramLabel = "NAME", description = "The column of texts.")
    private @Nullable String textColumn;

    @Option(names = "--label-column", paramLabel = "NAME", description = "The column of labels.")
    private @Nullable String labelColumn;

    @Option(
            names = "--weight-column",
            paramLabel = "NAME",
            description = "How many posts each row stands for. Default: 'weight', if there is such a column.")
    private @Nullable String weightColumn;

    @Mixin
    private EncodingOption encoding;

    public LabelTableRequest.Reading reading() {
        return new LabelTableRequest.Reading(task, mapping, textColumn, labelColumn, weightColumn, encoding.charset());
    }
}
