package org.tidewatch.core.validation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.TreeMap;
import org.tidewatch.core.Digests;
import org.tidewatch.core.signal.LabelSet;
import org.tidewatch.core.signal.Measures;

/** Draws a stratified random sample in one pass. The same seed and posts give the same sample, in any order. */
public final class Draw {
    /**
     * A post of the sample.
     *
     * @param signals the model's decision on the task
     * @param inclusion the probability that it was both held and drawn
     */
    public record Drawn(String post, List<String> signals, String stratum, double inclusion) {}

    private record Candidate(String post, List<String> signals, double kept, double lot) {}

    private static final Comparator<Candidate> BY_LOT = Comparator.comparingDouble(Candidate::lot);

    private static final class Pool {
        final PriorityQueue<Candidate> lowestLots = new PriorityQueue<>(BY_LOT.reversed());
        long held;
        double posts;
        double squares;
    }

    private final LabelSet task;
    private final int size;
    private final long seed;
    private final MessageDigest sha256 = Digests.sha256();
    private final Map<List<String>, Pool> pools = new TreeMap<>(Comparator.comparing(List::toString));

    private double concealed;

    public Draw(LabelSet task, int size, long seed) {
        this.task = task;
        this.size = size;
        this.seed = seed;
    }

    /**
     * Offers a post that the task scored.
     *
     * @param kept the probability with which it was kept as evidence
     */
    public void offer(String post, List<String> signals, double kept) {
        List<String> decision = signals.stream()
                .filter(signal -> Measures.denominatorOf(signal).equals(task.id()))
                .sorted()
                .toList();
        Pool pool = pools.computeIfAbsent(decision, unused -> new Pool());
        pool.held++;
        pool.posts += 1 / kept;
        pool.squares += 1 / (kept * kept);
        // A post that stands for many is the likelier to be drawn, so that a stratum's labels weigh about the same.
        pool.lowestLots.add(new Candidate(post, decision, kept, kept * hash("lot", post)));
        if (pool.lowestLots.size() > size + 1) {
            pool.lowestLots.remove();
        }
    }

    /** Notes a post that the task scored, and that no coder could read. */
    public void passOver(double kept) {
        concealed += 1 / kept;
    }

    public Frame frame() {
        return new Frame(
                pools.entrySet().stream()
                        .map(pool -> new Frame.Group(
                                pool.getKey(), pool.getValue().held, pool.getValue().posts, pool.getValue().squares))
                        .toList(),
                concealed);
    }

    /**
     * In the order of labelling. That has a hash of its own, since low lots would give away the large strata. Any first
     * part of it is a random sample too, so labelling may stop early.
     */
    public List<Drawn> posts() {
        Frame frame = frame();
        Map<String, Frame.Group> strata = frame.strata();
        var drawn = new ArrayList<Drawn>();
        frame.allocate(size).forEach((stratum, count) -> {
            List<Candidate> lowest = pools.entrySet().stream()
                    .filter(pool -> frame.stratumOf(pool.getKey()).equals(stratum))
                    .flatMap(pool -> pool.getValue().lowestLots.stream())
                    .sorted(BY_LOT)
                    .toList();
            double bar = lowest.size() > count ? lowest.get(count).lot() : 1;
            List<Candidate> chosen = lowest.subList(0, count);
            // The bar is itself random. Scaled, the drawn posts stand for exactly those of the stratum.
            double scale = chosen.stream()
                            .mapToDouble(post -> 1 / Math.min(post.kept(), bar))
                            .sum()
                    / Objects.requireNonNull(strata.get(stratum)).posts();
            for (Candidate post : chosen) {
                double inclusion = Math.min(1, scale * Math.min(post.kept(), bar));
                drawn.add(new Drawn(post.post(), post.signals(), stratum, inclusion));
            }
        });
        drawn.sort(Comparator.comparingDouble(post -> hash("order", post.post())));
        return drawn;
    }

    /** From 0 to 1. */
    private double hash(String purpose, String post) {
        byte[] digest = sha256.digest((purpose + " " + seed + " " + post).getBytes(UTF_8));
        return (ByteBuffer.wrap(digest).getLong() >>> 11) * 0x1p-53;
    }
}
