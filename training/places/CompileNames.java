import java.nio.file.Files;
import java.nio.file.Path;
import org.tidewatch.core.place.BundledNames;

/** Folds the table of names by the product's own word rules, and writes the index. */
class CompileNames {
    public static void main(String[] arguments) throws Exception {
        BundledNames.compile(Files.readAllLines(Path.of(arguments[0])), Path.of(arguments[1]));
    }
}
