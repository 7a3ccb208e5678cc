import java.nio.file.Path;
import java.time.ZoneOffset;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.Archive;
import org.tidewatch.ingest.archive.ReadOptions;

/** Reads one file, once and with no warm-up, and prints its posts and the seconds taken. */
class TimeReader {
    private static long posts;

    public static void main(String[] arguments) {
        long start = System.nanoTime();
        Archive.read(Path.of(arguments[0]), ReadOptions.countingIn(ZoneOffset.UTC), item -> {
            if (item instanceof Item.RawPost) {
                posts++;
            }
        });
        System.out.println(posts + " " + (System.nanoTime() - start) / 1e9);
    }
}
