package org.tidewatch.scorer.engine;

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
import org.tidewatch.scorer.ModelAccess;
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
public record ModelSource(
        String name, Checkpoint checkpoint, @Nullable Entry entry, Map<String, String> checksums) {
    public static ModelSource read(String asked, Purpose purpose, ModelAccess access) {
        String name = ModelChoice.resolve(asked);
        if (ModelChoice.INCLUDED.contains(name)) {
            return ofBundled(name, purpose, access);
        }
        Optional<Path> folder = folderNamed(name);
        if (folder.isPresent()) {
            return local(folder.get().toString(), ModelFolder.at(folder.get()), purpose, access);
        }
        if (!ModelChoice.isHubId(name)) {
            throw new TidewatchException(
                    "Model '" + name + "' is neither a folder nor a Hub id such as unitary/toxic-bert.");
        }
        return fromHub(name, purpose, access);
    }

    public EncoderId encoderId() {
        return new EncoderId(name, Digests.shortId(new TreeMap<>(checksums).toString()));
    }

    public boolean bundled() {
        return ModelChoice.INCLUDED.contains(name);
    }

    private static ModelSource ofBundled(String name, Purpose purpose, ModelAccess access) {
        ModelFolder folder = PreparedFiles.bundled(name);
        Checkpoint checkpoint = Checkpoint.read(folder, folder, purpose);
        var checksums = new LinkedHashMap<String, String>();
        for (ModelFile file : folder.used()) {
            PreparedFiles.keep(name, file);
            checksums.put(
                    file.name(),
                    PreparedFiles.text(
                            PreparedFiles.nameOf(name, file.name()) + ".sha256",
                            () -> Checksums.sha256(file, access.findings())));
        }
        return new ModelSource(name, checkpoint, null, checksums);
    }

    private static ModelSource local(String name, ModelFolder folder, Purpose purpose, ModelAccess access) {
        Checkpoint checkpoint = Checkpoint.read(folder, folder, purpose);
        return new ModelSource(name, checkpoint, null, checksums(folder.used().stream(), false, access));
    }

    private static ModelSource fromHub(String name, Purpose purpose, ModelAccess access) {
        Entry entry = Catalogue.get().find(name).orElse(null);
        Snapshot snapshot = snapshot(name, entry, access);
        ModelFolder folder = snapshot.folder();
        ModelFolder tokenizer = entry == null || entry.tokenizer() == null
                ? folder
                : snapshot(entry.tokenizer(), null, access).folder();
        Checkpoint checkpoint;
        try {
            checkpoint = Checkpoint.read(folder, tokenizer, purpose);
        } catch (TidewatchException e) {
            // Damage in the cache is the likelier cause, and has a remedy.
            checksums(Stream.concat(tokenizer.used().stream(), folder.used().stream()), true, access);
            throw e;
        }
        return new ModelSource(
                folder.title() + "@" + snapshot.commit(),
                entry == null ? checkpoint : checkpoint.readingAtMost(entry.maxTokens()),
                entry,
                checksums(Stream.concat(tokenizer.used().stream(), folder.used().stream()), true, access));
    }

    static Snapshot snapshot(String name, @Nullable Entry entry, ModelAccess access) {
        String[] parts = name.split("@");
        String revision = parts.length > 1 ? parts[1] : entry == null ? "main" : entry.revision();
        return new Snapshot(entry == null ? parts[0] : entry.id(), revision, access.hub(), access.notices());
    }

    static Map<String, String> checksums(Stream<ModelFile> files, boolean cached, ModelAccess access) {
        var checksums = new LinkedHashMap<String, String>();
        files.distinct().forEach(file -> {
            String sha256 = Checksums.sha256(file, access.findings());
            if (cached) {
                Snapshot.requireIntact(file.path(), sha256);
            }
            checksums.put(file.name(), sha256);
        });
        return checksums;
    }

    static Optional<Path> folderNamed(String name) {
        try {
            return Optional.of(Path.of(name).toAbsolutePath().normalize())
                    .filter(path -> !name.isEmpty() && Files.isDirectory(path));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
