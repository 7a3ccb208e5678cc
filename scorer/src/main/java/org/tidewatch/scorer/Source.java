package org.tidewatch.scorer;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.scorer.catalogue.Catalogue;
import org.tidewatch.scorer.catalogue.Entry;
import org.tidewatch.scorer.checkpoint.Checkpoint;
import org.tidewatch.scorer.checkpoint.Checkpoint.Purpose;
import org.tidewatch.scorer.custom.EncoderId;
import org.tidewatch.scorer.files.Checksums;
import org.tidewatch.scorer.files.ModelFile;
import org.tidewatch.scorer.files.ModelFolder;
import org.tidewatch.scorer.hub.Snapshot;

/**
 * What a model's name stands for, fetched and read.
 *
 * @param name means the same files at any time and from any working directory
 * @param checksums the SHA-256 of each of its files, by name
 */
record Source(String name, Checkpoint checkpoint, @Nullable Entry entry, Map<String, String> checksums) {
    static Source read(String asked, Purpose purpose, Surroundings surroundings) {
        String name = ModelChoice.resolve(asked);
        if (ModelChoice.INCLUDED.contains(name)) {
            return ofBundled(name, purpose, surroundings);
        }
        Optional<Path> folder = folderNamed(name);
        if (folder.isPresent()) {
            return local(folder.get().toString(), ModelFolder.at(folder.get()), purpose, surroundings);
        }
        if (!ModelChoice.isHubId(name)) {
            throw new TidewatchException(
                    "Model '" + name + "' is neither a folder nor a Hub id such as unitary/toxic-bert.");
        }
        return fromHub(name, purpose, surroundings);
    }

    EncoderId encoderId() {
        return new EncoderId(name, Digests.shortId(new TreeMap<>(checksums).toString()));
    }

    boolean bundled() {
        return ModelChoice.INCLUDED.contains(name);
    }

    private static Source ofBundled(String name, Purpose purpose, Surroundings surroundings) {
        ModelFolder folder = Prepared.bundled(name);
        Checkpoint checkpoint = Checkpoint.read(folder, folder, purpose);
        var checksums = new LinkedHashMap<String, String>();
        for (ModelFile file : folder.used()) {
            Prepared.keep(name, file);
            checksums.put(
                    file.name(),
                    Prepared.text(
                            Prepared.nameOf(name, file.name()) + ".sha256",
                            () -> Checksums.sha256(file, surroundings.findings())));
        }
        return new Source(name, checkpoint, null, checksums);
    }

    private static Source local(String name, ModelFolder folder, Purpose purpose, Surroundings surroundings) {
        Checkpoint checkpoint = Checkpoint.read(folder, folder, purpose);
        return new Source(name, checkpoint, null, checksums(folder.used().stream(), false, surroundings));
    }

    private static Source fromHub(String name, Purpose purpose, Surroundings surroundings) {
        Entry entry = Catalogue.get().find(name).orElse(null);
        Snapshot snapshot = snapshot(name, entry, surroundings);
        ModelFolder folder = snapshot.folder();
        ModelFolder tokenizer = entry == null || entry.tokenizer() == null
                ? folder
                : snapshot(entry.tokenizer(), null, surroundings).folder();
        Checkpoint checkpoint;
        try {
            checkpoint = Checkpoint.read(folder, tokenizer, purpose);
        } catch (TidewatchException e) {
            // Damage in the cache is the likelier cause, and has a remedy.
            checksums(Stream.concat(tokenizer.used().stream(), folder.used().stream()), true, surroundings);
            throw e;
        }
        return new Source(
                folder.title() + "@" + snapshot.commit(),
                entry == null ? checkpoint : checkpoint.readingAtMost(entry.maxTokens()),
                entry,
                checksums(Stream.concat(tokenizer.used().stream(), folder.used().stream()), true, surroundings));
    }

    private static Snapshot snapshot(String name, @Nullable Entry entry, Surroundings surroundings) {
        String[] parts = name.split("@");
        String revision = parts.length > 1 ? parts[1] : entry == null ? "main" : entry.revision();
        return new Snapshot(
                entry == null ? parts[0] : entry.id(), revision, surroundings.hub(), surroundings.notices());
    }

    private static Map<String, String> checksums(Stream<ModelFile> files, boolean cached, Surroundings surroundings) {
        var checksums = new LinkedHashMap<String, String>();
        files.distinct().forEach(file -> {
            String sha256 = Checksums.sha256(file, surroundings.findings());
            if (cached) {
                Snapshot.requireIntact(file.path(), sha256);
            }
            checksums.put(file.name(), sha256);
        });
        return checksums;
    }

    private static Optional<Path> folderNamed(String name) {
        try {
            return Optional.of(Path.of(name).toAbsolutePath().normalize())
                    .filter(path -> !name.isEmpty() && Files.isDirectory(path));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
