package org.tidewatch.ingest.bluesky;

import com.google.common.base.Ticker;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.tidewatch.core.post.Exposure;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.connect.Timing;

/** Which accounts ask to be concealed, and the posts whose text waits for that answer. All of it is in memory only. */
final class Wishes {
    private static final int MOST_ACCOUNTS = 200_000;
    /** Bounds the harm of a change of profile that fell into a gap. */
    private static final Duration TRUSTED_FOR = Duration.ofHours(6);

    private static final long MOST_WAITING_BYTES = 32 << 20;
    private static final int BYTES_BESIDE_TEXT = 600;

    private final Cache<String, Boolean> concealed;
    private final Map<String, List<Item.RawPost>> waiting = new LinkedHashMap<>();
    private long waitingBytes;
    private boolean overflowed;

    Wishes(Timing timing) {
        concealed = CacheBuilder.newBuilder()
                .maximumSize(MOST_ACCOUNTS)
                .expireAfterWrite(TRUSTED_FOR)
                .ticker(new Ticker() {
                    @Override
                    public long read() {
                        return TimeUnit.MILLISECONDS.toNanos(timing.now());
                    }
                })
                .build();
    }

    /** The post, with what is known of its author's wish. A repost has no text, and needs none. */
    Item.RawPost appliedTo(Item.RawPost post) {
        if (post.repost()) {
            return post;
        }
        Boolean wish = concealed.getIfPresent(Objects.requireNonNull(post.author()));
        return post.with(wish == null ? Exposure.AWAITED : wish ? Exposure.CONCEALED : Exposure.SHOWN);
    }

    /** Only a lookup lifts a wish, because the change may be an old one that the stream replays. */
    synchronized void profileChanged(String account, boolean conceals) {
        if (conceals) {
            concealed.put(account, true);
        } else {
            concealed.asMap().remove(account, true);
        }
    }

    /** Holds a post that was delivered as awaited. If too many are held, its text stays concealed. */
    synchronized void await(Item.RawPost post) {
        String account = Objects.requireNonNull(post.author());
        if (waitingBytes + bytesOf(post) > MOST_WAITING_BYTES) {
            overflowed = true;
        } else if (Profiles.canAskFor(account)) {
            waiting.computeIfAbsent(account, unused -> new ArrayList<>()).add(post);
            waitingBytes += bytesOf(post);
            notifyAll();
        }
    }

    /** Waits for some, and returns the accounts that have waited longest. */
    synchronized List<String> nextToAsk() throws InterruptedException {
        while (waiting.isEmpty()) {
            wait();
        }
        return waiting.keySet().stream().limit(Profiles.MOST_PER_CALL).toList();
    }

    /** Takes the answers for some accounts, and returns what is now to be delivered. One with no answer stays unknown. */
    synchronized List<Item> settle(List<String> asked, Map<String, Boolean> answers) {
        var items = new ArrayList<Item>();
        for (String account : asked) {
            List<Item.RawPost> posts = Objects.requireNonNull(waiting.remove(account));
            waitingBytes -= posts.stream().mapToLong(Wishes::bytesOf).sum();
            Boolean answer = answers.get(account);
            // The stream may have shown a new label that the API does not have yet.
            if (answer != null && concealed.asMap().merge(account, answer, Boolean::logicalOr)) {
                // Text may be kept from before the wish, if its change of profile was missed.
                items.add(new Item.RawConcealment(account));
                posts.forEach(post -> items.add(post.with(Exposure.DENIED)));
            } else if (answer != null) {
                posts.forEach(post -> items.add(post.with(Exposure.CLEARED)));
            }
        }
        overflowed &= !waiting.isEmpty() && waitingBytes > MOST_WAITING_BYTES / 2;
        return items;
    }

    /** Whether posts were turned away, and there is not much room yet. */
    synchronized boolean overflows() {
        return overflowed;
    }

    private static long bytesOf(Item.RawPost post) {
        return BYTES_BESIDE_TEXT
                + 2L
                        * (post.text().length()
                                + post.card().address().length()
                                + post.card().headline().length()
                                + post.links().stream().mapToInt(String::length).sum());
    }
}
