package org.tidewatch.research.concepts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.tidewatch.research.concepts.Poles.Pair;

class AxisTest {
    /** A word such as {@code +3} or {@code -3} has its sign in the first place, and noise of its own in the others. */
    private static final TextEncoder SIGNS =
            words -> words.stream().map(AxisTest::embed).toArray(float[][]::new);

    private static final Poles POLES = new Poles(
            "sign",
            IntStream.range(0, 20).mapToObj(i -> new Pair("+" + i, "-" + i)).toList());

    @Test
    void polesAverageOneAndMinusOneAndNewWordsFallOnTheirSide() {
        Axis axis = Axis.of(POLES, SIGNS);

        assertThat(meanOf(axis, words("+", 0, 20))).isCloseTo(1, within(1e-5));
        assertThat(meanOf(axis, words("-", 0, 20))).isCloseTo(-1, within(1e-5));
        assertThat(meanOf(axis, words("+", 20, 40))).isGreaterThan(0.8);
        assertThat(axis.misfits()).isEmpty();
    }

    @Test
    void aPairThatWasWrittenTheWrongWayRoundIsNamed() {
        var pairs = new ArrayList<>(POLES.pairs());
        pairs.add(3, new Pair("-77", "+77"));

        assertThat(Axis.of(new Poles("sign", pairs), SIGNS).misfits()).containsExactly(new Pair("-77", "+77"));
    }

    @Test
    void polesThatTheEncoderCannotTellApartAreRefused() {
        assertThatThrownBy(() -> Axis.of(new Poles("same", List.of(new Pair("+1", "+1"))), SIGNS))
                .hasMessageContaining("no difference");
    }

    @Test
    void everyTwoGroupsAreComparedAndTheirPValuesAdjusted() {
        List<WordGroup> groups = List.of(
                WordGroup.of("up", words("+", 30, 35), SIGNS),
                WordGroup.of("down", words("-", 30, 35), SIGNS),
                WordGroup.of("up too", words("+", 40, 45), SIGNS));

        List<GroupComparison> tests = GroupComparison.ofAll(List.of(Axis.of(POLES, SIGNS)), groups, 1000, 1);

        assertThat(tests.get(0).contrast().effectSize()).isGreaterThan(1.5);
        assertThat(tests.get(2).contrast().effectSize()).isLessThan(-1.5);
        assertThat(List.of(tests.get(0).holm(), tests.get(2).holm())).containsOnly(3 * (2 / 252.0));
        assertThat(tests.get(1).holm()).isEqualTo(tests.get(1).contrast().p()).isGreaterThan(0.05);
    }

    @Test
    void noBuiltInAxisHasAWordTwice() {
        Poles.BUILT_IN.forEach(name -> assertThat(Poles.builtIn(name).words()).doesNotHaveDuplicates());
    }

    @Test
    void aDictionaryScoresTheCosineWithItsSeedsMean() {
        Scale scale = Dictionary.of(List.of("a", "b"), seeds -> new float[][] {{1, 0, 0}, {0, 1, 0}})
                .scale();

        assertThat(new double[] {scale.of(new float[] {1, 0, 0}), scale.of(new float[] {0, 0, 1})})
                .containsExactly(new double[] {Math.sqrt(0.5), 0}, within(1e-6));
    }

    private static double meanOf(Axis axis, List<String> words) {
        return StatUtils.mean(
                Arrays.stream(SIGNS.embed(words)).mapToDouble(axis.scale()::of).toArray());
    }

    private static List<String> words(String sign, int from, int to) {
        return IntStream.range(from, to).mapToObj(i -> sign + i).toList();
    }

    private static float[] embed(String word) {
        var random = new Random(word.hashCode());
        var embedding = new float[16];
        embedding[0] = word.startsWith("+") ? 0.6f : -0.6f;
        for (int i = 1; i < embedding.length; i++) {
            embedding[i] = (float) (0.2 * random.nextGaussian());
        }
        return embedding;
    }
}
