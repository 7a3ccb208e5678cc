package org.tidewatch.core.place;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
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
    private static final int HASH_BITS = 21;
    private static final Role[] ROLES = Role.values();

    private final FST<Long> spellings;
    /** Each list of meanings, at the place that its spelling's output gives. They are read only when they match. */
    private final byte[] lists;

    private final Map<Integer, List<Meaning>> readLists = new ConcurrentHashMap<>();

    /** A bit for the hash of each spelling's first word. Most words fail this test, which is faster than the search. */
    private final BitSet firstWords;

    private NameIndex(FST<Long> spellings, byte[] lists, BitSet firstWords) {
        this.firstWords = firstWords;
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
            var firstWords = new BitSet();
            for (var entry : new TreeMap<>(entries).entrySet()) {
                firstWords.set(hash(entry.getKey(), 0, (entry.getKey() + " ").indexOf(' ')));
                List<Meaning> meanings = List.copyOf(entry.getValue());
                if (written.putIfAbsent(meanings, lists.size()) == null) {
                    write(meanings, lists);
                }
                compiler.add(Util.toUTF16(entry.getKey(), new IntsRefBuilder()), written.get(meanings));
            }
            return new NameIndex(
                    FST.fromFSTReader(compiler.compile(), compiler.getFSTReader()), lists.toArrayCopy(), firstWords);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static NameIndex read(DataInput in) throws IOException {
        var spellings = new FST<>(FST.readMetadata(in, OUTPUTS), in);
        return new NameIndex(spellings, readBytes(in), BitSet.valueOf(readBytes(in)));
    }

    private static byte[] readBytes(DataInput in) throws IOException {
        var bytes = new byte[in.readVInt()];
        in.readBytes(bytes, 0, bytes.length);
        return bytes;
    }

    private static int hash(String text, int start, int end) {
        int hash = 0;
        for (int at = start; at < end; at++) {
            hash = 31 * hash + text.charAt(at);
        }
        return (hash * 0x9E3779B9) >>> (Integer.SIZE - HASH_BITS);
    }

    void write(DataOutput out) throws IOException {
        spellings.save(out, out);
        for (byte[] bytes : List.of(lists, firstWords.toByteArray())) {
            out.writeVInt(bytes.length);
            out.writeBytes(bytes, bytes.length);
        }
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

    private List<Meaning> listAt(int position) {
        var in = new ByteArrayDataInput(lists);
        in.setPosition(position);
        var meanings = new Meaning[in.readVInt()];
        try {
            for (int i = 0; i < meanings.length; i++) {
                meanings[i] = new Meaning(ROLES[in.readVInt()], in.readString(), in.readVInt(), in.readString());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return List.of(meanings);
    }

    /** Walks the spellings along a text, a character at a time. For one thread. */
    final class Search {
        private final FST.BytesReader reader = spellings.getBytesReader();
        private final FST.Arc<Long> arc = new FST.Arc<>();
        private long output;

        boolean mayBeginWithWord(String text, int start, int end) {
            return firstWords.get(hash(text, start, end));
        }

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
            int position = (int) (output + arc.nextFinalOutput());
            List<Meaning> known = readLists.get(position);
            return known != null ? known : readLists.computeIfAbsent(position, NameIndex.this::listAt);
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
