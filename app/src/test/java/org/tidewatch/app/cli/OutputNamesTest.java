package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputNamesTest {
    @TempDir
    Path folder;

    /** The inputs do not exist, so a command that began its work would fail in another way. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        train labels.csv --plot                   | x.png     | .html
        train labels.csv --predictions            | x.xlsx    | .csv
        train labels.csv --save                   | x.onnx    | .json
        explain hello --plot                      | x.SVG     | .html
        explain hello --out                       | x.json    | .csv
        axis --words a --plot                     | x.pdf     | .html
        dictionary - --seeds a --out              | x.tsv     | .csv
        zero-shot - --label a --out               | x.csv.gz  | .csv
        associate a.csv b.csv --series-out        | x.parquet | .csv
        associate a.csv b.csv --plot              | x.jpg     | .html
        replay - --out                            | x.xlsx    | .csv or .parquet
        replay - --manifest                       | x.yaml    | .json
        export --format csv --out                 | x.parquet | .csv
        backup                                    | x.tar.gz  | .zip
        """)
    void aNameThatPromisesAnotherFormatIsRefusedBeforeAnyWork(String command, String name, String written) {
        Object[] arguments = Stream.concat(
                        Stream.of(command.split(" ")),
                        Stream.of(folder.resolve(name), "--data", folder.resolve("state")))
                .toArray();

        assertThat(Ran.exits(2, arguments).err()).contains(name, "name a " + written + " file");
        assertThat(folder).isEmptyDirectory();
    }
}
