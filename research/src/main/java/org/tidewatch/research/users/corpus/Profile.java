package org.tidewatch.research.users.corpus;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.math3.util.OpenIntToDoubleHashMap;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.AuthoredPost;
import org.tidewatch.research.users.settings.UserSettings;
import org.tidewatch.research.users.settings.View;

/** What is kept of one account's posts, in the whole archive or in one period: counts, and samples of bounded size. */
public final class Profile {
    private static final int POSTS_FOR_WORDS = 200;

    private final long account;
    private final @Nullable LocalDate period;
    private final OpenIntToDoubleHashMap words = new OpenIntToDoubleHashMap(0.0);
    private final Map<Long, Integer> contacts = new HashMap<>();
    private final Map<Long, Integer> reposted = new HashMap<>();
    private final BoundedSample<String> texts;
    private final BoundedSample<int[]> bags;
    private int posts;

    Profile(long account, @Nullable LocalDate period, UserSettings settings) {
        this.account = account;
        this.period = period;
        texts = new BoundedSample<>(settings.views().contains(View.MEAN) ? settings.meanPosts() : 0);
        bags = new BoundedSample<>(settings.usesWordsOfPosts() ? POSTS_FOR_WORDS : 0);
    }

    /** @param bag the numbers of the post's words */
    void add(AuthoredPost post, int[] bag, long lot) {
        posts++;
        post.contacts().forEach(contact -> contacts.merge(contact, 1, Integer::sum));
        post.reposted().forEach(item -> reposted.merge(item, 1, Integer::sum));
        for (int word : bag) {
            words.put(word, words.get(word) + 1);
        }
        if (bag.length > 0) {
            texts.offer(lot, post.text());
            bags.offer(lot, bag);
        }
    }

    public long account() {
        return account;
    }

    /** Its first day, or null for the whole archive. */
    public @Nullable LocalDate period() {
        return period;
    }

    public int posts() {
        return posts;
    }

    /** The count of each word's number. */
    OpenIntToDoubleHashMap words() {
        return words;
    }

    /** How many posts addressed each account. */
    public Map<Long, Integer> contacts() {
        return contacts;
    }

    /** How many reposts were of each post, and of each account. */
    public Map<Long, Integer> reposted() {
        return reposted;
    }

    /** Its entry among things that have no date. A period has none, nor has an author whose posts are concealed. */
    public <T> Optional<T> undatedIn(Map<Long, T> byAccount) {
        return period == null && posts > 0 ? Optional.ofNullable(byAccount.get(account)) : Optional.empty();
    }

    public List<String> texts() {
        return texts.list();
    }

    public List<int[]> bags() {
        return bags.list();
    }
}
