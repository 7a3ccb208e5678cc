package org.tidewatch.scorer.routing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.ModelUsage;
import org.tidewatch.core.signal.Task;
import org.tidewatch.scorer.catalogue.Entry;
import org.tidewatch.scorer.checkpoint.Classifier;
import org.tidewatch.scorer.engine.ModelSource;
import org.tidewatch.scorer.model.Head;

/** Decides which of a model's outputs stand for which labels: as the user says, or the catalogue, or their names. */
final class LabelMapping {
    static final Setting LABEL = new Setting("model-label");

    private final Task task;
    private final ModelSource source;
    private final ModelUsage usage;
    private final ModelUsage listed;
    private final Classifier classifier;
    private final List<String> outputs;

    LabelMapping(Task task, ModelSource source, ModelUsage usage) {
        this.task = task;
        this.source = source;
        this.usage = usage;
        this.classifier = source.checkpoint().classifierFor(task);
        Entry entry = source.entry();
        this.listed = entry == null ? ModelUsage.USUAL : entry.usage();
        this.outputs = entry == null ? classifier.outputs() : outputsOf(entry);
    }

    List<String> outputs() {
        return outputs;
    }

    Head head() {
        Map<String, List<String>> mapping = mapping();
        var labels = new ArrayList<Head.Label>();
        var taken = new HashSet<Integer>();
        for (String label : ModelUsage.labelsOf(task)) {
            List<Integer> indexes = mapping.getOrDefault(label, List.of()).stream()
                    .map(this::indexOf)
                    .distinct()
                    .toList();
            if (task.exclusive() && !indexes.stream().allMatch(taken::add)) {
                throw problem("a post has only one %s label, so an output cannot stand for two".formatted(task.id()));
            }
            if (!indexes.isEmpty()) {
                labels.add(new Head.Label(task.signal(label), indexes, threshold(label, indexes.get(0))));
            }
        }
        if (labels.isEmpty()) {
            throw problem(("none of its outputs (%s) is named like a label of %s (%s). Say what they stand for, as in"
                            + " " + LABEL + " %s=%s, or with labels in the settings file")
                    .formatted(
                            String.join(", ", outputs),
                            task.id(),
                            String.join(", ", task.labels()),
                            task.signal(task.labels().get(0)),
                            outputs.get(0)));
        }
        if (mapping.containsKey("related") && mapping.keySet().stream().anyMatch(LabelMapping::isCategory)) {
            throw problem("suicide.related follows from the categories, so outputs can stand for it or for them");
        }
        // Beside a model with categories, no probability would be left to put that one's posts in the denominator.
        if (mapping.containsKey("related") && !mapping.containsKey("off_topic")) {
            throw problem("an output stands for suicide.related, so give suicide.off_topic its outputs too");
        }
        var head = new Head(task, classifier.first(), outputs.size(), softmax(labels.size()), labels);
        requireNoneOverlooked(head);
        return head;
    }

    /** Matching by name would drop an output such as "very negative", and with it the posts that it wins. */
    private void requireNoneOverlooked(Head head) {
        boolean byNameAlone = !isListedForTask() && usage.labels().isEmpty();
        if (byNameAlone && task.exclusive() && !head.unused().isEmpty()) {
            throw problem(("the posts that go to its outputs %s would count toward no label. Give the labels their"
                            + " outputs with " + LABEL + ", leaving out only those that should count toward none")
                    .formatted(names(head.unused(), ", ")));
        }
    }

    private boolean isListedForTask() {
        Entry entry = source.entry();
        return entry != null && entry.task() == task;
    }

    /** Such as {@code toxic = LABEL_1; unused: LABEL_0}. */
    String describe(Head head) {
        String used = head.labels().stream()
                .map(label -> label.signal() + " = " + names(label.outputs(), " + "))
                .collect(Collectors.joining(", "));
        return "%s over %s%s"
                .formatted(
                        head.softmax() ? "softmax" : "sigmoid",
                        used,
                        head.unused().isEmpty() ? "" : "; unused: " + names(head.unused(), ", "));
    }

    private String names(List<Integer> indexes, String separator) {
        return indexes.stream().map(outputs::get).collect(Collectors.joining(separator));
    }

    static boolean isCategory(String label) {
        return !label.equals("related") && !label.equals("off_topic");
    }

    /** The model's own names, if they are the expected ones in any order. */
    private List<String> outputsOf(Entry entry) {
        List<String> inferred = entry.outputs().stream().map(Entry.Output::name).toList();
        if (inferred.isEmpty()
                || classifier.outputs().stream()
                        .map(LabelMapping::plain)
                        .toList()
                        .containsAll(inferred)) {
            return classifier.outputs();
        }
        if (inferred.size() != classifier.outputs().size()) {
            throw problem("it has %d outputs, where the catalogue expects %s"
                    .formatted(classifier.outputs().size(), inferred));
        }
        return inferred;
    }

    private Map<String, List<String>> mapping() {
        var mapping = new HashMap<String, List<String>>();
        if (isListedForTask()) {
            mapping.putAll(listed.labels());
        } else {
            outputs.stream()
                    .filter(output -> ModelUsage.labelsOf(task).contains(plain(output)))
                    .forEach(output -> mapping.put(plain(output), List.of(output)));
        }
        // An output that the user has placed stands for nothing else.
        List<Integer> placed = usage.labels().values().stream()
                .flatMap(List::stream)
                .map(this::indexOf)
                .toList();
        mapping.keySet().removeAll(usage.labels().keySet());
        mapping.replaceAll((label, names) ->
                names.stream().filter(name -> !placed.contains(indexOf(name))).toList());
        mapping.values().removeIf(List::isEmpty);
        mapping.putAll(usage.labels());
        return mapping;
    }

    private int indexOf(String output) {
        return IntStream.concat(
                        IntStream.range(0, outputs.size())
                                .filter(i -> plain(outputs.get(i)).equals(plain(output))),
                        IntStream.range(0, outputs.size())
                                .filter(i -> String.valueOf(i).equals(output)))
                .findFirst()
                .orElseThrow(
                        () -> problem("it has no output '%s', only %s".formatted(output, String.join(", ", outputs))));
    }

    private float threshold(String label, int output) {
        float own = classifier.thresholds().isEmpty()
                ? Head.USUAL_THRESHOLD
                : classifier.thresholds().get(output);
        return usage.thresholds().getOrDefault(label, own);
    }

    private boolean softmax(int labels) {
        String activation = usage.activation() != null
                ? usage.activation()
                : listed.activation() != null ? listed.activation() : classifier.activation();
        if ("regression".equals(activation)) {
            throw problem("it predicts a quantity, not a class");
        }
        // Older files do not say which they were trained with, and softmax would make overlapping labels compete.
        if (activation == null && !task.exclusive() && (labels > 1 || outputs.size() > 2)) {
            throw problem(("its files do not say whether its outputs are independent or exclude each other. Add" + " "
                            + new Setting("model-activation")
                            + " %s=sigmoid or =softmax, or activation in the settings file")
                    .formatted(task.id()));
        }
        boolean softmax = Objects.requireNonNullElse(activation, "softmax").equals("softmax");
        if (softmax ? outputs.size() < 2 : task.exclusive()) {
            throw problem(
                    task.exclusive()
                            ? "a post has exactly one " + task.id()
                                    + " label, which needs a softmax over two outputs or more"
                            : "a softmax needs two outputs or more");
        }
        return softmax;
    }

    static String plain(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replaceAll("[ -]", "_");
    }

    private TidewatchException problem(String fault) {
        return source.checkpoint().folder().problem(fault);
    }
}
