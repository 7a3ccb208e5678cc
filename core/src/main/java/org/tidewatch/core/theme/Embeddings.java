package org.tidewatch.core.theme;

import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A period's embeddings, each taken from the scope's mean so that what all its posts share counts for nothing. Each also has a
 * sketch: the signs of its first 384 dimensions. Two sketches differ in about as many bits as their angle says, and comparing them
 * takes a fiftieth of the time.
 */
final class Embeddings {
    static final int SKETCH_WORDS = 6;

    /** A direction is as good from so many voices as from all. */
    private static final int ENOUGH_VOICES = 200;

    /** The mean cosine of two posts of a set that has a direction. Any two sets of scattered posts point the same way. */
    private static final double LEAST_LIKENESS = 0.1;

    private final PeriodPosts posts;
    private final float[] mean;
    private final long[] sketches;
    /** One over the length of the post's bytes; 0 if it has none. */
    private final float[] scales;
    /** One over the length of its unit vector less the mean. */
    private final float[] centredScales;

    /** Embeddings with another number of dimensions than the mean are ignored. */
    Embeddings(PeriodPosts posts, float[] mean) {
        this.posts = posts;
        this.mean = mean;
        sketches = new long[SKETCH_WORDS * posts.size()];
        scales = new float[posts.size()];
        centredScales = new float[posts.size()];
        for (int post = 0; post < posts.size(); post++) {
            byte[] bytes = usableOf(posts.get(post));
            if (bytes != null && bytes.length == mean.length) {
                prepare(post, bytes);
            }
        }
    }

    /** The mean of the unit vectors of some voices; empty unless ten authors have one. */
    static float[] meanOf(PeriodPosts posts) {
        int[] embedded = IntStream.range(0, posts.size())
                .filter(post -> usableOf(posts.get(post)) != null)
                .toArray();
        if (!posts.areMany(embedded)) {
            return new float[0];
        }
        int[] voices = posts.onePerVoice(embedded);
        int count = Math.min(voices.length, 10 * ENOUGH_VOICES);
        var mean = new float[Objects.requireNonNull(posts.get(voices[0]).embedding()).length];
        for (int i = 0; i < count; i++) {
            byte[] bytes = Objects.requireNonNull(posts.get(voices[i]).embedding());
            if (bytes.length == mean.length) {
                addTo(mean, bytes, scaleOf(bytes) / (float) count);
            }
        }
        return mean;
    }

    private static byte @Nullable [] usableOf(ThemePost post) {
        // All posts with no words look alike to the encoder.
        return post.terms().length == 0 ? null : post.embedding();
    }

    private void prepare(int post, byte[] bytes) {
        float scale = scaleOf(bytes);
        float squares = 0;
        for (int word = 0; word * Long.SIZE < bytes.length; word++) {
            long bits = 0;
            for (int k = word * Long.SIZE; k < Math.min(bytes.length, (word + 1) * Long.SIZE); k++) {
                float centred = bytes[k] * scale - mean[k];
                squares += centred * centred;
                bits |= (long) (Float.floatToRawIntBits(centred) >>> 31) << k;
            }
            if (word < SKETCH_WORDS) {
                sketches[SKETCH_WORDS * post + word] = bits;
            }
        }
        if (squares > 1e-6f) {
            scales[post] = scale;
            centredScales[post] = (float) (1 / Math.sqrt(squares));
        }
    }

    boolean has(int post) {
        return scales[post] > 0;
    }

    long[] sketches() {
        return sketches;
    }

    /** In how many bits the sketches of two vectors with this cosine differ, on average. */
    int bitsApartAt(double cosine) {
        return (int) (Math.min(mean.length, SKETCH_WORDS * Long.SIZE) * Math.acos(cosine) / Math.PI);
    }

    float cosine(int post, Direction direction) {
        int dot = dot(Objects.requireNonNull(posts.get(post).embedding()), direction.bytes());
        return (dot * scales[post] * direction.scale() - direction.offset()) * centredScales[post];
    }

    /** The mean direction of some sorted posts, to which each voice gives one. Null if they share no meaning. */
    @Nullable
    Direction directionOf(int[] members) {
        int[] voices = posts.onePerVoice(Ints.filter(members, this::has));
        var sum = new float[mean.length];
        float means = 0;
        for (int i = 0; i < Math.min(voices.length, ENOUGH_VOICES); i++) {
            int post = voices[i];
            addTo(sum, Objects.requireNonNull(posts.get(post).embedding()), scales[post] * centredScales[post]);
            means += centredScales[post];
        }
        for (int k = 0; k < sum.length; k++) {
            sum[k] -= means * mean[k];
        }
        double squares = 0;
        for (float value : sum) {
            squares += value * value;
        }
        int count = Math.min(voices.length, ENOUGH_VOICES);
        boolean alike = count > 1 && (squares - count) / count / (count - 1) >= LEAST_LIKENESS;
        return alike ? directionOf(ThemePost.quantize(sum)) : null;
    }

    Direction directionOf(byte[] bytes) {
        float scale = scaleOf(bytes);
        float offset = 0;
        for (int k = 0; k < bytes.length; k++) {
            offset += bytes[k] * mean[k];
        }
        return new Direction(bytes, scale, offset * scale);
    }

    /** @param offset the product of its unit vector and the mean */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Direction(byte[] bytes, float scale, float offset) {
        float cosine(Direction other) {
            return dot(bytes, other.bytes) * scale * other.scale;
        }

        void sketchInto(long[] sketches, int place) {
            for (int k = 0; k < Math.min(bytes.length, SKETCH_WORDS * Long.SIZE); k++) {
                sketches[SKETCH_WORDS * place + k / Long.SIZE] |= (long) (bytes[k] >>> 31) << k;
            }
        }
    }

    private static void addTo(float[] sum, byte[] bytes, float weight) {
        for (int k = 0; k < sum.length; k++) {
            sum[k] += bytes[k] * weight;
        }
    }

    private static float scaleOf(byte[] bytes) {
        int squares = dot(bytes, bytes);
        return squares == 0 ? 0 : (float) (1 / Math.sqrt(squares));
    }

    private static int dot(byte[] one, byte[] other) {
        int sum = 0;
        for (int k = 0; k < one.length; k++) {
            sum += one[k] * other[k];
        }
        return sum;
    }
}
