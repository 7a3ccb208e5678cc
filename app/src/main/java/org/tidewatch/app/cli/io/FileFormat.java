package org.tidewatch.app.cli.io;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The formats that commands write, with the endings of the names that may hold them. */
public enum FileFormat {
    CSV("csv", "txt"),
    PARQUET("parquet", "pq"),
    JSON("json", "txt"),
    JSON_LINES("jsonl", "ndjson", "json"),
    HTML("html", "htm"),
    ZIP("zip");

    /** Endings that promise some format. Any other ending, or none, promises nothing. */
    private static final Pattern PROMISING = Pattern.compile(
            "csv|tsv|tab|psv|txt|md|tex|rtf|json|jsonl|ndjson|xml|ya?ml|toml|x?html?|parquet|pq|arrow|feather|orc|avro"
                    + "|xls[xmb]?|od[stp]|docx?|pptx?|numbers|dta|sav|sas7bdat|rds|rdata|rda|mat|np[yz]|pkl|pickle|h5|hdf5|sqlite3?|db|sql|onnx|safetensors|pt|joblib"
                    + "|png|jpe?g|gif|svgz?|webp|bmp|tiff?|avif|heic|pdf|e?ps|emf|wmf|zip|gz|gzip|tgz|tar|bz2|xz|zst|zstd|lz4|7z|rar");

    @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable list.
    private final List<String> endings;

    FileFormat(String... endings) {
        this.endings = List.of(endings);
    }

    /** Whether a file of this name may hold the format without misleading whoever opens it. */
    boolean suits(Path file) {
        String ending = StringUtils.substringAfterLast(String.valueOf(file.getFileName()), ".")
                .toLowerCase(Locale.ROOT);
        return endings.contains(ending) || !PROMISING.matcher(ending).matches();
    }

    String usualEnding() {
        return "." + endings.get(0);
    }
}
