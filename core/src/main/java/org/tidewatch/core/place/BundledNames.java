package org.tidewatch.core.place;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.tidewatch.core.Digests;
import org.tidewatch.core.place.Meaning.Role;

/**
 * The index that {@code training/places} makes.
 *
 * @param places the names of places
 * @param inAnyCase those of them that count with no capital, which spares most words the search among all
 * @param context the words around them, which are looked up only beside a name
 */
public record BundledNames(String fingerprint, NameIndex places, NameIndex inAnyCase, NameIndex context) {
    /** Names of smaller places are not sought without their spaces, as in #NewYork. */
    private static final int LEAST_SIZE_TO_JOIN = 50;

    private static final class Loaded {
        static final BundledNames NAMES = read();
    }

    static BundledNames get() {
        return Loaded.NAMES;
    }

    /** Each line has a spelling and the parts of a {@link Meaning}, with tabs between them. */
    public static void compile(List<String> lines, Path target) throws IOException {
        var places = new HashMap<String, Set<Meaning>>();
        var context = new HashMap<String, Set<Meaning>>();
        for (String line : lines) {
            String[] cells = line.split("\t");
            var meaning = new Meaning(
                    Role.valueOf(cells[1].toUpperCase(Locale.ROOT)), cells[2], Integer.parseInt(cells[3]), cells[4]);
            String key = NameIndex.keyOf(cells[0]);
            boolean joined = meaning.size() >= LEAST_SIZE_TO_JOIN || meaning.role() == Role.NO_PLACE;
            for (String spelling : joined ? List.of(key, key.replace(" ", "")) : List.of(key)) {
                (meaning.role().isName() ? places : context)
                        .computeIfAbsent(spelling, absent -> new LinkedHashSet<>())
                        .add(meaning);
            }
        }
        places.remove("");
        var out = new ByteBuffersDataOutput();
        out.writeString(Digests.shortId(String.join("\n", lines)));
        NameIndex.of(places).write(out);
        places.values().removeIf(meanings -> meanings.stream().noneMatch(Meaning::mayNeedNothing));
        NameIndex.of(places).write(out);
        NameIndex.of(context).write(out);
        Files.write(target, out.toArrayCopy());
    }

    private static BundledNames read() {
        try {
            var in = new ByteArrayDataInput(Gazetteer.resource("names.index"));
            return new BundledNames(in.readString(), NameIndex.read(in), NameIndex.read(in), NameIndex.read(in));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
