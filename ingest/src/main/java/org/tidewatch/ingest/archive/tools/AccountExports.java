package org.tidewatch.ingest.archive.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Platforms pack an account's posts together with its media, settings and private messages. Only the posts are read. */
public final class AccountExports {
    /** Both patterns are of paths from the export's own folder. */
    private record Export(Pattern posts, Pattern others) {
        Export(String posts, String others) {
            this(Pattern.compile("((?:.*/)?)(?:" + posts + ")"), Pattern.compile(others));
        }
    }

    private static final List<Export> EXPORTS = List.of(
            // X
            new Export(
                    "data/(?:tweets?|community-tweet)(?:-part\\d+)?\\.js",
                    "data/[^/]+\\.js|data/[^/]+/.+|assets/.+|Your archive\\.html"),
            // Mastodon
            new Export(
                    "outbox\\.json", "(?:actor|likes|bookmarks)\\.json|(?:avatar|header)\\.\\w+|media_attachments/.+"),
            // Telegram
            new Export(
                    "result\\.json",
                    "(?:chats/chat_\\d+/)?(?:photos|files|stickers|contacts|profile_pictures|stories|video_files"
                            + "|voice_messages|round_video_messages)/.+"));

    private AccountExports() {}

    /** The files of a folder or a zip file, without those that only accompany an export's posts. */
    public static <T> List<T> withoutExtras(List<T> files, Function<T, String> pathOf) {
        var kept = new ArrayList<>(files);
        for (Export export : EXPORTS) {
            List<String> roots = files.stream()
                    .map(file -> export.posts().matcher(slashed(pathOf.apply(file))))
                    .filter(Matcher::matches)
                    .map(posts -> posts.group(1))
                    .distinct()
                    .toList();
            kept.removeIf(file -> roots.stream().anyMatch(root -> isExtra(slashed(pathOf.apply(file)), root, export)));
        }
        return kept;
    }

    private static boolean isExtra(String path, String root, Export export) {
        return path.startsWith(root)
                && export.others().matcher(path.substring(root.length())).matches()
                && !export.posts().matcher(path).matches();
    }

    private static String slashed(String path) {
        return path.replace('\\', '/');
    }
}
