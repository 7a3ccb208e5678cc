package org.tidewatch.core.theme;

/** Makes keys, and numbers them from 0 in the order in which they are added. Histories hold keys, so the hashes must not change. */
final class Keys {
    static final int ABSENT = -1;

    private static final long ODD = 0x9E3779B97F4A7C15L;

    private final Ints keys = new Ints();
    /** Each holds a key in its upper half, and its number plus one in the lower. */
    private long[] slots = new long[64];

    static int of(String text) {
        return of(text, 0, text.length());
    }

    static int of(String text, int start, int end) {
        long hash = ODD;
        for (int at = start; at < end; at++) {
            hash = (Long.rotateLeft(hash, 23) ^ text.charAt(at)) * ODD;
        }
        return combine((int) (hash >>> 32), (int) hash);
    }

    static int combine(int one, int other) {
        long hash = ((long) one << 32 | Integer.toUnsignedLong(other)) * ODD;
        return (int) (((hash ^ (hash >>> 29)) * ODD) >>> 32);
    }

    int add(int key) {
        int at = slotOf(key);
        if (slots[at] != 0) {
            return (int) slots[at] - 1;
        }
        keys.add(key);
        slots[at] = (long) key << 32 | keys.size();
        if (2 * keys.size() > slots.length) {
            long[] old = slots;
            slots = new long[2 * old.length];
            for (long entry : old) {
                if (entry != 0) {
                    slots[slotOf((int) (entry >> 32))] = entry;
                }
            }
        }
        return keys.size() - 1;
    }

    int numberOf(int key) {
        return (int) slots[slotOf(key)] - 1;
    }

    int get(int number) {
        return keys.get(number);
    }

    int size() {
        return keys.size();
    }

    private int slotOf(int key) {
        int at = key & (slots.length - 1);
        while (slots[at] != 0 && (int) (slots[at] >> 32) != key) {
            at = (at + 1) & (slots.length - 1);
        }
        return at;
    }
}
