package org.tidewatch.scorer.engine;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.catalogue.Catalogue;
import org.tidewatch.scorer.checkpoint.DecoderReader;
import org.tidewatch.scorer.files.ModelFolder;
import org.tidewatch.scorer.hub.Snapshot;
import org.tidewatch.scorer.model.Decoder;
import org.tidewatch.scorer.text.TokenizerSpec;

/**
 * What the name of a language model stands for, fetched and read.
 *
 * @param name means the same files at any time and from any working directory
 * @param checksums the SHA-256 of each of its files, by name
 */
public record DecoderSource(String name, Decoder decoder, TokenizerSpec tokenizer, Map<String, String> checksums) {
    /** The Hub's own clients still take these. */
    private static final Map<String, String> SHORT_NAMES = Map.of(
            "distilgpt2", "distilbert/distilgpt2",
            "gpt2", "openai-community/gpt2",
            "gpt2-medium", "openai-community/gpt2-medium",
            "gpt2-large", "openai-community/gpt2-large");

    /** @param cached whether its files are in the Hub's cache */
    private record Location(String name, ModelFolder folder, boolean cached) {
        Map<String, String> checksums(ModelAccess access) {
            return ModelSource.checksums(folder.used().stream(), cached, access);
        }

        /** Where reading fails, damage in the cache is the likelier cause, and has a remedy. */
        <T> T read(Function<ModelFolder, T> reader, ModelAccess access) {
            try {
                return reader.apply(folder);
            } catch (TidewatchException e) {
                checksums(access);
                throw e;
            }
        }
    }

    public static DecoderSource read(String asked, ModelAccess access) {
        return read(
                locate(asked, access)
                        .orElseThrow(() -> new TidewatchException("Model '" + asked
                                + "' is neither a folder nor a Hub id such as openai-community/gpt2.")),
                access);
    }

    /** Empty if the name stands for another kind of model. */
    public static Optional<DecoderSource> find(String asked, ModelAccess access) {
        return Optional.of(asked)
                .filter(name -> !ModelChoice.INCLUDED.contains(ModelChoice.resolve(name))
                        && Catalogue.get().find(name).isEmpty())
                .flatMap(name -> locate(name, access))
                .filter(location -> location.read(DecoderReader::isDecoder, access))
                .map(location -> read(location, access));
    }

    private static Optional<Location> locate(String asked, ModelAccess access) {
        return ModelSource.folderNamed(asked)
                .map(path -> new Location(path.toString(), ModelFolder.at(path), false))
                .or(() -> Optional.of(SHORT_NAMES.getOrDefault(asked, asked))
                        .filter(ModelChoice::isHubId)
                        .map(id -> {
                            Snapshot snapshot = ModelSource.snapshot(id, null, access);
                            ModelFolder folder = snapshot.folder();
                            return new Location(folder.title() + "@" + snapshot.commit(), folder, true);
                        }));
    }

    /** Weights are asked for last, so a cache that holds them holds all the rest. */
    private static DecoderSource read(Location location, ModelAccess access) {
        TokenizerSpec tokenizer =
                location.read(folder -> TokenizerSpec.forWriting(folder, DecoderReader.requireDecoder(folder)), access);
        Decoder decoder = location.read(DecoderReader::read, access);
        return new DecoderSource(location.name(), decoder, tokenizer, location.checksums(access));
    }
}
