package org.tidewatch.core.theme;

import java.util.Arrays;
import java.util.List;
import org.tidewatch.core.explain.Voices;
import org.tidewatch.core.report.Disclosure;

/**
 * A period's posts, numbered in an order that does not depend on the order in which they came. The posts of one voice stand
 * together, so the voices in a sorted array of numbers are counted in one pass.
 */
final class PeriodPosts {
    /** What ten authors weigh. A text with no author weighs 1. */
    static final int MANY = Disclosure.LEAST * Voices.POSTS_FOR_AN_AUTHOR;

    /** One text counts for so many of those who post it, which is too few to make a theme. */
    private static final int MOST_COPIES = 5;
    /** Shorter posts are equal by chance. */
    private static final int LEAST_TERMS_OF_COPY = 4;
    /** Of one voice, toward the volume. */
    private static final int MOST_POSTS = 5;

    private record Entry(int order, String voice, ThemePost post) {}

    private final ThemePost[] posts;
    private final int[] voices;
    private final byte[] hours;
    private final boolean[] counted;
    private final int[] hourVolumes = new int[ThemePeriod.HOURS];
    private int volume;

    PeriodPosts(List<ThemePost> given, ThemePeriod period) {
        var entries = new Entry[given.size()];
        int next = 0;
        for (ThemePost post : given) {
            String voice =
                    post.authorKey() != null ? post.authorKey() : post.text().isEmpty() ? post.id() : post.text();
            entries[next++] = new Entry(Keys.combine(voice.hashCode(), 0), voice, post);
        }
        Arrays.sort(entries, PeriodPosts::compare);
        posts = new ThemePost[entries.length];
        voices = new int[entries.length];
        hours = new byte[entries.length];
        counted = new boolean[entries.length];
        for (int i = 0; i < entries.length; i++) {
            posts[i] = entries[i].post();
            hours[i] = (byte) period.hourOf(posts[i].time());
            voices[i] = i > 0 && entries[i].voice().equals(entries[i - 1].voice()) ? voices[i - 1] : i + 1;
        }
        count();
    }

    private static int compare(Entry one, Entry other) {
        int order = Integer.compare(one.order(), other.order());
        order = order != 0 ? order : one.voice().compareTo(other.voice());
        return order != 0 ? order : one.post().id().compareTo(other.post().id());
    }

    private void count() {
        var texts = new Keys();
        var copies = new int[posts.length];
        var lastVoice = new int[posts.length];
        int ofVoice = 0;
        for (int i = 0; i < posts.length; i++) {
            ofVoice = i > 0 && voices[i] == voices[i - 1] ? ofVoice : 0;
            counted[i] = true;
            if (posts[i].terms().length >= LEAST_TERMS_OF_COPY) {
                int text = texts.add(Arrays.hashCode(posts[i].terms()));
                counted[i] = lastVoice[text] != voices[i] && ++copies[text] <= MOST_COPIES;
                lastVoice[text] = voices[i];
            }
            if (counted[i] && ++ofVoice <= MOST_POSTS) {
                volume++;
                hourVolumes[hours[i]]++;
            }
        }
    }

    int size() {
        return posts.length;
    }

    ThemePost get(int post) {
        return posts[post];
    }

    /** Never 0. */
    int voiceOf(int post) {
        return voices[post];
    }

    int hourOf(int post) {
        return hours[post];
    }

    /** Further copies of a text belong to its theme, but add nothing to its strength. */
    boolean isCounted(int post) {
        return counted[post];
    }

    /** Toward {@link #MANY}. */
    int weightOf(int post) {
        return posts[post].authorKey() == null ? 1 : Voices.POSTS_FOR_AN_AUTHOR;
    }

    /** The counted posts, of which one voice gives a few at most. Expected numbers are in proportion to it. */
    int volume() {
        return volume;
    }

    int[] hourVolumes() {
        return hourVolumes;
    }

    /** The first counted post of each voice. */
    int[] onePerVoice(int[] sorted) {
        var firsts = new Ints();
        int last = 0;
        for (int post : sorted) {
            if (counted[post] && voices[post] != last) {
                last = voices[post];
                firsts.add(post);
            }
        }
        return firsts.toArray();
    }

    /** With those who only copied. */
    int voicesOf(int[] sorted) {
        int count = 0;
        for (int i = 0; i < sorted.length; i++) {
            count += i == 0 || voices[sorted[i]] != voices[sorted[i - 1]] ? 1 : 0;
        }
        return count;
    }

    /** Whether what these posts share may be named or kept. */
    boolean areMany(int[] sorted) {
        int weight = 0;
        int last = 0;
        for (int i = 0; i < sorted.length && weight < MANY; i++) {
            if (counted[sorted[i]] && voices[sorted[i]] != last) {
                last = voices[sorted[i]];
                weight += weightOf(sorted[i]);
            }
        }
        return weight >= MANY;
    }
}
