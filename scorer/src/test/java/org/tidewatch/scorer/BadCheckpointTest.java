package org.tidewatch.scorer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.tidewatch.scorer.Checkpoints.copy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.ModelUsage;
import org.tidewatch.core.signal.Task;
import org.tidewatch.scorer.checkpoint.Checkpoint.Purpose;
import org.tidewatch.scorer.engine.ModelSource;

class BadCheckpointTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "roberta, pytorch_model.bin, 0.99, is truncated",
        "roberta, pytorch_model.bin, 0, is truncated",
        "roberta, merges.txt, 0, is truncated",
        "roberta, vocab.json, 0.5, holds broken JSON",
        "bertweet, pytorch_model.bin, 0.99, is truncated",
        "bertweet, pytorch_model.bin, 0.05, is truncated",
        "bertweet, vocab.txt, 0, is truncated",
        "bertweet, bpe.codes, 0, is truncated",
        "bert, vocab.txt, 0, is truncated",
        "keras, tf_model.h5, 0.99, is truncated",
        "keras, tf_model.h5, 0.01, is truncated",
        "distilbert, model-00002-of-00002.safetensors, 0.99, is truncated",
        "xlm-roberta, sentencepiece.bpe.model, 0.5, is truncated",
        "electra-onnx, onnx/model.onnx, 0.5, does not load"
    })
    void truncatedFileIsNamed(String name, String file, double kept, String fault) throws IOException {
        Path path = copy(name, folder).resolve(file);
        Files.write(path, Arrays.copyOf(Files.readAllBytes(path), (int) (kept * Files.size(path))));

        assertThat(refusal()).contains(file + " " + fault);
    }

    @ParameterizedTest
    @CsvSource({
        "roberta, 'collections\nOrderedDict', 'collections\ndefaultdict', collections.defaultdict",
        "bertweet, 'collections\nOrderedDict', 'os\nsystem', os.system",
        "bertweet, 'collections\nOrderedDict', 'datetime\ndate', datetime.date",
        "bertweet, 'torch\nFloatStorage', 'builtins\neval', builtins.eval"
    })
    void pickleThatNamesAnotherClassIsRefused(String name, String usual, String other, String named)
            throws IOException {
        edit(copy(name, folder).resolve("pytorch_model.bin"), usual, other);

        assertThat(refusal()).contains("pytorch_model.bin is a pickle that names " + named);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bert         | config.json                  | "bert"             | "deberta-v2"         | export others to model.onnx
            bert         | config.json                  | ForSequenceClass   | ForTokenClass        | no head that classifies texts
            bert         | config.json                  | multi_label_classification | regression   | predicts a quantity
            bert         | config.json                  | "0": "toxic",      | ''                   | names 5 labels, but the model has 6
            electra-onnx | config.json                  | "0": "LABEL_0",    | ''                   | not the 2 logits
            distilbert   | model.safetensors.index.json | model-00002        | ../model-00002       | not the name of a file within it
            distilbert   | model.safetensors.index.json | model-00002        | model-00003          | 00003-of-00002.safetensors is missing
            xlm-roberta  | config.json                  | "xlm-roberta"      | "camembert"          | is read only for XLM-R
            """)
    void unsupportedModelIsExplained(String name, String file, String was, String is, String fault) throws IOException {
        edit(copy(name, folder).resolve(file), was, is);

        assertThat(refusal()).contains(fault);
    }

    @ParameterizedTest
    @CsvSource({
        "roberta,  config.json,       '{\"a\":[', '0,', 2000000, holds broken JSON: Token count",
        "bert,     vocab.txt,         '',        'a\n', 1000001, has more than a million lines",
        "roberta,  merges.txt,        '',        'a\n', 1000001, has more than a million lines",
        "bertweet, pytorch_model.bin, '',        ],     200001,  far more than a model's tensors",
        "bertweet, pytorch_model.bin, ],         2a,    1,       uses a list or a dictionary twice"
    })
    void fileThatWouldFillTheHeapIsRefused(String name, String file, String start, String part, int times, String fault)
            throws IOException {
        Files.writeString(copy(name, folder).resolve(file), start + part.repeat(times));

        assertThat(refusal()).contains(file, fault);
    }

    @Test
    void cloneWithoutItsLargeFilesIsExplained() throws IOException {
        Files.writeString(
                copy("bert", folder).resolve("model.safetensors"), "version https://git-lfs.github.com/spec/v1\n");

        assertThat(refusal()).contains("git lfs pull");
    }

    @ParameterizedTest
    @CsvSource({
        "roberta, pytorch_model.bin",
        "bertweet, pytorch_model.bin",
        "keras, tf_model.h5",
        "bert, model.safetensors"
    })
    void damagedByteNeverEscapesAsAnotherException(String name, String file) throws IOException {
        Path path = copy(name, folder).resolve(file);
        byte[] intact = Files.readAllBytes(path);
        var random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 25; trial++) {
            byte[] damaged = intact.clone();
            damaged[random.nextInt(3000)] = (byte) random.nextInt();
            Files.write(path, damaged);
            Throwable thrown =
                    catchThrowable(() -> ModelSource.read(folder.toString(), Purpose.SCORES, Checkpoints.access()));
            if (thrown != null) {
                assertThat(thrown).isInstanceOf(TidewatchException.class).hasMessageContaining(file);
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    private static void edit(Path file, String was, String is) throws IOException {
        String text = Files.readString(file, ISO_8859_1);
        assertThat(text).contains(was);
        Files.writeString(file, text.replace(was, is), ISO_8859_1);
    }

    private String refusal() {
        var choice = ModelChoice.of(folder.toString()).withUsage(ModelUsage.USUAL.withLabel("negative", List.of("0")));
        var thrown = assertThatThrownBy(() -> Scorers.fingerprint(Fixtures.choosing(Task.SENTIMENT, choice)))
                .isInstanceOf(TidewatchException.class)
                .hasMessageContaining(folder.toString());
        return thrown.actual().getMessage();
    }
}
