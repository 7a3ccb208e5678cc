package org.tidewatch.core.count;

import org.tidewatch.core.PackedInput;
import org.tidewatch.core.PackedOutput;
import org.tidewatch.core.count.BucketSums.Covered;
import org.tidewatch.core.count.BucketSums.Sum;
import org.tidewatch.core.series.PackedSeries;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Span;

/** What the job passes on or saves for every post, as bytes. Checkpoints hold the sums, so a change to those needs a new format. */
public final class PackedCounts {
    private PackedCounts() {}

    public static void writeChange(Change change, PackedOutput out) {
        Contribution post = change.contribution();
        out.writeText(change.post());
        out.writeText(post.author());
        out.writeSigned(post.time());
        out.writeBoolean(post.repost());
        out.writeCount(post.measures());
        out.writeTextMap(post.custom(), out::writeCount);
        out.writeText(post.plan());
        out.writeList(post.topics(), out::writeText);
        out.writeList(post.sources(), out::writeText);
        out.writeText(post.language());
        out.writeText(post.original());
        out.writeText(post.split());
        PackedSeries.writeValues(post.dimensions(), out);
        out.writeTextMap(post.scores(), out::writeText);
        out.writeSigned(change.weight());
        out.writeSigned(change.arrival());
    }

    public static Change readChange(PackedInput in) {
        String id = in.readText();
        var post = new Contribution(
                in.readTextOrNull(),
                in.readSigned(),
                in.readBoolean(),
                in.readLongCount(),
                in.readTextMap(PackedInput::readLongCount),
                in.readText(),
                in.readList(PackedInput::readText),
                in.readList(PackedInput::readText),
                in.readTextOrNull(),
                in.readTextOrNull(),
                in.readTextOrNull(),
                PackedSeries.readValues(in),
                in.readTextMap(PackedInput::readText));
        return new Change(id, post, (int) in.readSigned(), in.readSigned());
    }

    /** Without its bucket, which many share. */
    public static void writeDelta(BucketDelta delta, PackedOutput out) {
        PackedSeries.writeKey(delta.series(), out);
        PackedSeries.writeTally(delta.tally(), out);
        out.writeTextMap(delta.custom(), tally -> PackedSeries.writeTally(tally, out));
        out.writeTextMap(delta.missed(), out::writeSigned);
    }

    public static BucketDelta readDelta(Bucket bucket, PackedInput in) {
        return new BucketDelta(
                bucket,
                PackedSeries.readKey(in),
                PackedSeries.readTally(in),
                in.readTextMap(PackedSeries::readTally),
                in.readTextMap(PackedInput::readSigned));
    }

    public static void writeSum(Sum sum, PackedOutput out) {
        PackedSeries.writeTally(sum.tally(), out);
        out.writeTextMap(sum.custom(), tally -> PackedSeries.writeTally(tally, out));
        out.writeTextMap(sum.missed(), out::writeSigned);
        out.writeTextMap(sum.covered(), time -> out.writeList(time.spans(), span -> writeSpan(span, out)));
    }

    public static Sum readSum(PackedInput in) {
        return new Sum(
                PackedSeries.readTally(in),
                in.readTextMap(PackedSeries::readTally),
                in.readTextMap(PackedInput::readSigned),
                in.readTextMap(from -> new Covered(from.readList(PackedCounts::readSpan))));
    }

    public static void writeSpan(Span span, PackedOutput out) {
        out.writeSigned(span.from());
        out.writeSigned(span.to());
    }

    public static Span readSpan(PackedInput in) {
        return new Span(in.readSigned(), in.readSigned());
    }
}
