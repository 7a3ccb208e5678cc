package org.tidewatch.core.place;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.util.IntsRefBuilder;
import org.apache.lucene.util.fst.FST;
import org.apache.lucene.util.fst.FSTCompiler;
import org.apache.lucene.util.fst.PositiveIntOutputs;
import org.apache.lucene.util.fst.Util;
import org.tidewatch.core.place.Meaning.Role;
import org.tidewatch.core.topic.Folding;
import org.tidewatch.core.topic.Words;

/** Folded spellings and their meanings, in one of Lucene's finite-state transducers. Thread-safe. */
final class NameIndex {
    private static final PositiveIntOutputs OUTPUTS = PositiveIntOutputs.getSingleton();
    private static final Role[] ROLES = Role.values();

    private final FST<Long> spellings;
    /** Each list of meanings, at the place that its spelling's output gives. They are read only when they match. */
    private final byte[] lists;

    private NameIndex(FST<Long> spellings, byte[] lists) {
        this.spellings = spellings;
        this.lists = lists;
    }

    static String keyOf(String spelling) {
        return Words.in(spelling, Folding.LOOSE).folded();
    }

    /** Needs at least one entry. The keys are from {@link #keyOf}. */
    static NameIndex of(Map<String, ? extends Collection<Meaning>> entries) {
        try {
            var compiler = new FSTCompiler.Builder<>(FST.INPUT_TYPE.BYTE2, OUTPUTS)
                    .directAddressingMaxOversizingFactor(8)
                    .build();
            var lists = new ByteBuffersDataOutput();
            var written = new HashMap<List<Meaning>, Long>();
            for (var entry : new TreeMap<>(entries).entrySet()) {
                List<Meaning> meanings = List.copyOf(entry.getValue());
                if (written.putIfAbsent(meanings, lists.size()) == null) {
                    write(meanings, lists);
                }
                compiler.add(Util.toUTF16(entry.getKey(), new IntsRefBuilder()), written.get(meanings));
            }
            return new NameIndex(FST.fromFSTReader(compiler.compile(), compiler.getFSTReader()), lists.toArrayCopy());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static NameIndex read(DataInput in) throws IOException {
        var spellings = new FST<>(FST.readMetadata(in, OUTPUTS), in);
        var lists = new byte[in.readVInt()];
        in.readBytes(lists, 0, lists.length);
        return new NameIndex(spellings, lists);
    }

    void write(DataOutput out) throws IOException {
        spellings.save(out, out);
        out.writeVInt(lists.length);
        out.writeBytes(lists, lists.length);
    }

    Search search() {
        return new Search();
    }

    private static void write(Collection<Meaning> meanings, DataOutput out) throws IOException {
        out.writeVInt(meanings.size());
        for (Meaning meaning : meanings) {
            out.writeVInt(Arrays.binarySearch(ROLES, meaning.role()));
            out.writeString(meaning.code());
            out.writeVInt(meaning.size());
            out.writeString(meaning.needs());
        }
    }

    /** Walks the spellings along a text, a character at a time. For one thread. */
    final class Search {
        private final FST.BytesReader reader = spellings.getBytesReader();
        private final FST.Arc<Long> arc = new FST.Arc<>();
        private long output;

        void restart() {
            spellings.getFirstArc(arc);
            output = 0;
        }

        /** Whether some spelling goes on with this character. */
        boolean advance(char next) {
            try {
                if (spellings.findTargetArc(next, arc, arc, reader) == null) {
                    return false;
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            output += arc.output();
            return true;
        }

        boolean isWhole() {
            return arc.isFinal();
        }

        /** Those of the spelling that has just ended. */
        List<Meaning> meanings() {
            var in = new ByteArrayDataInput(lists);
            in.setPosition((int) (output + arc.nextFinalOutput()));
            var meanings = new Meaning[in.readVInt()];
            try {
                for (int i = 0; i < meanings.length; i++) {
                    meanings[i] = new Meaning(ROLES[in.readVInt()], in.readString(), in.readVInt(), in.readString());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return Arrays.asList(meanings);
        }

        List<Meaning> meaningsOf(String text, int start, int end) {
            restart();
            for (int at = start; at < end; at++) {
                if (!advance(text.charAt(at))) {
                    return List.of();
                }
            }
            return start < end && isWhole() ? meanings() : List.of();
        }
    }
}
