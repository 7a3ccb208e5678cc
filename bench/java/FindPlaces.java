import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.tidewatch.core.place.PlaceFinder;
import org.tidewatch.core.place.PlaceSettings;

/** Reads lines of a language, a tab and a masked text. Prints each one's places, and the seconds of the last pass. */
class FindPlaces {
    public static void main(String[] arguments) {
        List<String[]> posts = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .map(line -> line.split("\t", 2))
                .toList();
        var finder = new PlaceFinder(PlaceSettings.NONE);
        List<List<String>> found = List.of();
        long nanos = 0;
        for (int pass = 0; pass < Integer.parseInt(arguments[0]); pass++) {
            long start = System.nanoTime();
            found = posts.stream().map(post -> finder.namedIn(post[1], post[0])).toList();
            nanos = System.nanoTime() - start;
        }
        found.forEach(places -> System.out.println(String.join(" ", places)));
        System.err.println(nanos / 1e9);
    }
}
