import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.tidewatch.core.place.PlaceFinder;
import org.tidewatch.core.place.PlaceSettings;

/**
 * Reads a file whose lines have a language, a tab and a text. Prints the seconds of one pass, with the gazetteer loaded,
 * and then each line's places. The language {@code origin} stands for a field that states one.
 */
class FindPlaces {
    public static void main(String[] arguments) throws IOException {
        List<String[]> posts = Files.readAllLines(Path.of(arguments[0])).stream()
                .map(line -> line.split("\t", 2))
                .toList();
        var finder = new PlaceFinder(PlaceSettings.NONE);
        long start = System.nanoTime();
        List<List<String>> found = posts.stream()
                .map(post -> post[0].equals("origin") ? finder.stated(post[1]) : finder.namedIn(post[1], post[0]))
                .toList();
        System.out.println((System.nanoTime() - start) / 1e9);
        found.forEach(places -> System.out.println(String.join(" ", places)));
    }
}
