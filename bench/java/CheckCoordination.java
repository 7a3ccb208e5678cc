import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import org.tidewatch.core.coordination.CheckedPost;
import org.tidewatch.core.coordination.Coordination;
import org.tidewatch.core.coordination.Coordination.Verdict;
import org.tidewatch.core.coordination.CoordinationCheck;
import org.tidewatch.core.post.Link;
import org.tidewatch.core.post.Masks;
import org.tidewatch.core.time.Span;

/**
 * Reads the texts and the cases that {@code quality.coordination} writes. Prints each case's verdicts: alone, among its
 * day's posts, and alone with no embeddings. The sentences of the first two follow.
 */
class CheckCoordination {
    private static final long DAY = 86_400_000;

    private record Text(String masked, List<Link> links, float[] embedding) {}

    public static void main(String[] arguments) throws IOException {
        List<Text> texts = Files.readAllLines(Path.of(arguments[0])).stream()
                .map(CheckCoordination::textOf)
                .toList();
        var days = new HashMap<Long, List<CheckedPost>>();
        for (String line : Files.readAllLines(Path.of(arguments[1]))) {
            String[] fields = line.split("\t");
            long day = Long.parseLong(fields[1]);
            List<CheckedPost> posts = postsOf(fields, texts, true);
            if (fields[0].equals("day")) {
                days.put(day, posts);
                continue;
            }
            var span = new Span(day * DAY, (day + 1) * DAY);
            List<CheckedPost> usual = days.get(day);
            List<CheckedPost> both = Stream.concat(posts.stream(), usual.stream()).toList();
            Coordination alone = new CoordinationCheck(posts, usual, span).finding();
            var among = new CoordinationCheck(both, List.of(), span);
            // Members of Congress do share talking points, which says nothing of the planted posts.
            boolean others = !posts.isEmpty() && posts.stream().map(CheckedPost::id).filter(among.suspected()::contains).count() < 10;
            Coordination byWords = new CoordinationCheck(postsOf(fields, texts, false), usual, span).finding();
            System.out.printf(
                    "%s\t%s\t%s\t%s\t%s%n",
                    alone.verdict(), others ? Verdict.NOT_FOUND : among.finding().verdict(), byWords.verdict(), alone.summary(), among.finding().summary());
        }
    }

    private static Text textOf(String line) {
        String[] fields = line.split("\t", 2);
        String[] numbers = fields[0].split(" ");
        float[] embedding = fields[0].isEmpty() ? null : new float[numbers.length];
        for (int i = 0; embedding != null && i < numbers.length; i++) {
            embedding[i] = Float.parseFloat(numbers[i]);
        }
        List<Link> links =
                Masks.linksIn(fields[1]).stream().map(link -> new Link(link, "")).toList();
        return new Text(Masks.apply(fields[1]), links, embedding);
    }

    private static List<CheckedPost> postsOf(String[] fields, List<Text> texts, boolean embedded) {
        var posts = new ArrayList<CheckedPost>();
        for (int at = 2; at < fields.length; at++) {
            String[] post = fields[at].split(",");
            Text text = texts.get(Integer.parseInt(post[3]));
            posts.add(new CheckedPost(
                    fields[0] + at,
                    Long.parseLong(post[0]) * 1000,
                    post[1],
                    Boolean.valueOf(post[2]),
                    text.masked(),
                    text.links(),
                    embedded ? text.embedding() : null,
                    1));
        }
        return posts;
    }
}
