package org.tidewatch.core.post;

import java.util.List;
import org.tidewatch.core.PackedInput;
import org.tidewatch.core.PackedOutput;
import org.tidewatch.core.series.PackedSeries;

/** A post as bytes. A replay's Kafka records hold them, so a change needs a new format. */
public final class PackedPost {
    private static final List<Exposure> EXPOSURES =
            List.of(Exposure.SHOWN, Exposure.CONCEALED, Exposure.AWAITED, Exposure.CLEARED, Exposure.DENIED);

    private PackedPost() {}

    public static void write(Post post, PackedOutput out) {
        out.writeText(post.id());
        out.writeSigned(post.version());
        out.writeText(post.author());
        out.writeSigned(post.time());
        out.writeSigned(post.arrival());
        out.writeText(post.text());
        out.writeText(post.language());
        out.writeBoolean(post.repost());
        out.writeText(post.plan());
        out.writeText(post.source());
        out.writeText(post.original());
        out.writeText(post.alias());
        out.writeText(post.split());
        out.writeBoolean(post.links() != null);
        if (post.links() != null) {
            out.writeList(post.links(), link -> {
                out.writeText(link.key());
                out.writeText(link.label());
            });
        }
        PackedSeries.writeValues(post.dimensions(), out);
        out.writeCount(EXPOSURES.indexOf(post.exposure()));
        out.writeBoolean(post.undrawn() != null);
        if (post.undrawn() != null) {
            out.writeBoolean(post.undrawn().textDropped());
            out.writeSigned(post.undrawn().rank());
        }
        Article article = post.article();
        out.writeBoolean(article != null);
        if (article != null) {
            out.writeText(article.site());
            out.writeText(article.headline());
            out.writeText(article.language());
        }
    }

    public static Post read(PackedInput in) {
        return new Post(
                in.readText(),
                in.readSigned(),
                in.readTextOrNull(),
                in.readSigned(),
                in.readSigned(),
                in.readText(),
                in.readTextOrNull(),
                in.readBoolean(),
                in.readText(),
                in.readText(),
                in.readTextOrNull(),
                in.readTextOrNull(),
                in.readTextOrNull(),
                in.readBoolean() ? in.readList(from -> new Link(from.readText(), from.readText())) : null,
                PackedSeries.readValues(in),
                EXPOSURES.get(in.readCount()),
                in.readBoolean() ? new Undrawn(in.readBoolean(), in.readSigned()) : null,
                in.readBoolean() ? new Article(in.readTextOrNull(), in.readText(), in.readTextOrNull()) : null);
    }
}
