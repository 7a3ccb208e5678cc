import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.topic.Query;
import org.tidewatch.core.topic.QueryMatcher;
import org.tidewatch.core.topic.WordRules;
import org.tidewatch.ingest.Texts;

/**
 * Reads a file with a text on each line, and finds their languages as a replay does. Prints the processor's seconds for
 * matching them against one word and against all the queries that follow the file's name, and then each line's language
 * and the numbers of the queries that it matches.
 */
class MatchPacks {
    public static void main(String[] arguments) throws IOException {
        List<Passage> posts = Files.readAllLines(Path.of(arguments[0])).stream()
                .map(text -> Texts.passageOf(text, null))
                .toList();
        var matcher = new QueryMatcher(
                Arrays.stream(arguments).skip(1).map(Query::parse).toList(), WordRules.PRESENT);
        var lines = new StringBuilder();
        for (Passage post : posts) {
            BitSet found = matcher.matching(post, List.of());
            lines.append(post.language());
            found.stream().forEach(query -> lines.append(' ').append(query));
            lines.append('\n');
        }
        System.out.println(seconds(QueryMatcher.of("flood"), posts) + " " + seconds(matcher, posts));
        System.out.print(lines);
    }

    private static double seconds(QueryMatcher matcher, List<Passage> posts) {
        var threads = ManagementFactory.getThreadMXBean();
        long start = threads.getCurrentThreadCpuTime();
        posts.forEach(matcher::matches);
        return (threads.getCurrentThreadCpuTime() - start) / 1e9;
    }
}
