package org.tidewatch.core.signal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ModelChoiceTest {
    private static final ModelChoice FOR_ENGLISH = ModelChoice.of("some/model").withLanguages(List.of("en"));

    @Test
    void aModelForEnglishLeavesTheOtherLanguagesToTheDefault() {
        assertThat(ModelChoice.completed(Task.TOXICITY, List.of(FOR_ENGLISH), ModelChoice.BUNDLED))
                .containsExactly(FOR_ENGLISH, ModelChoice.of(ModelChoice.BUNDLED));
    }

    @Test
    void aModelForEnglishReplacesOneThatReadsNothingElse() {
        assertThat(ModelChoice.completed(Task.TOXICITY, List.of(FOR_ENGLISH), ModelChoice.MINILM))
                .containsExactly(FOR_ENGLISH);
    }
}
