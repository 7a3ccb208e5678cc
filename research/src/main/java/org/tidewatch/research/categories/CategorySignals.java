package org.tidewatch.research.categories;

import java.util.List;
import java.util.stream.IntStream;
import org.tidewatch.core.signal.Category;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.table.TextSource;
import org.tidewatch.research.EncoderChoice;
import org.tidewatch.research.NewSignal;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.concepts.ConceptSettings;
import org.tidewatch.research.concepts.Dictionary;
import org.tidewatch.research.concepts.DictionaryRequest;
import org.tidewatch.research.zeroshot.Descriptions;
import org.tidewatch.research.zeroshot.ZeroShot;
import org.tidewatch.research.zeroshot.ZeroShotRequest;
import org.tidewatch.scorer.Embedder;
import org.tidewatch.scorer.custom.CustomSignal;

/** Makes the signal of a category that needs no labels, and says what holds for the signals of all. */
public final class CategorySignals {
    private CategorySignals() {}

    /** Those that a category's signal reads. */
    public static List<String> languages() {
        return Embedder.languagesOf(ModelChoice.BUNDLED);
    }

    /** The name that a signal gives to a label, as it was typed. */
    public static String labelNameFor(String text) {
        return CustomSignal.Label.nameFor(text);
    }

    /** Refuses a category from which no signal could be made, before anyone labels a post for it. */
    public static void check(Category category) {
        newSignal(category);
        category.labels().forEach(label -> new CustomSignal.Label(label, 1));
        if (category.kind() == Category.Kind.ZERO_SHOT) {
            zeroShot(category);
        }
    }

    public static CustomSignal withoutLabels(Category category, EncoderChoice encoder, ProgressListener progress) {
        if (category.kind() == Category.Kind.ZERO_SHOT) {
            return ZeroShot.run(zeroShot(category), null, encoder.settings(), encoder.access(), row -> {})
                    .signal();
        }
        var request = new DictionaryRequest(category.words(), new ConceptSettings(newSignal(category), null, 0));
        return Dictionary.run(request, TextSource.of(List.of()), encoder, score -> {}, progress)
                .signals()
                .get(0);
    }

    static NewSignal newSignal(Category category) {
        return new NewSignal(
                category.name(),
                category.description(),
                List.of(),
                category.query().isEmpty() ? null : category.query(),
                "");
    }

    /** A sentence for each label. One with no meaning gets the usual one. */
    private static Descriptions descriptionsOf(Category category) {
        return Descriptions.parse(IntStream.range(0, category.labels().size())
                .mapToObj(i -> category.labels().get(i)
                        + (category.meanings().get(i).isEmpty()
                                ? ""
                                : "=" + category.meanings().get(i)))
                .toList());
    }

    private static ZeroShotRequest zeroShot(Category category) {
        return new ZeroShotRequest(
                newSignal(category),
                descriptionsOf(category),
                !category.exclusive(),
                ZeroShotRequest.Kind.EMBEDDING,
                null,
                null,
                null,
                null,
                0);
    }
}
