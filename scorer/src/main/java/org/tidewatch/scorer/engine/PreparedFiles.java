package org.tidewatch.scorer.engine;

import static org.tidewatch.core.Prepared.find;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.scorer.files.ModelFile;
import org.tidewatch.scorer.files.ModelFolder;
import org.tidewatch.scorer.graph.GraphFiles;

/**
 * What every start would work out alike, done once by the build: the native libraries unpacked, and the bundled
 * model's files, checksums and graphs. It fits that build alone, so the launcher names its folder only while it is the newer.
 */
public final class PreparedFiles {
    static final String ONNX_RUNTIME = System.mapLibraryName("onnxruntime");
    static final String TOKENIZERS = System.mapLibraryName("tokenizers");

    private static volatile @Nullable Path draft;

    private PreparedFiles() {}

    /** Replaces the folder with what the rehearsal works out, whole or not at all. */
    public static void record(Path folder, Runnable rehearsal) throws IOException {
        Path unfinished = folder.resolveSibling(folder.getFileName() + ".part");
        FileUtils.deleteDirectory(unfinished.toFile());
        draft = Files.createDirectory(unfinished);
        try {
            rehearsal.run();
        } finally {
            draft = null;
        }
        unpackLibraries(unfinished);
        FileUtils.deleteDirectory(folder.toFile());
        Files.move(unfinished, folder);
    }

    /** Files that are out of the jar can be mapped, and need not be read. */
    public static ModelFolder bundled(String model) {
        return find(nameOf(model, ModelFolder.CONFIG)).isPresent()
                ? ModelFolder.of("the bundled model " + model, file -> find(nameOf(model, file)))
                : ModelFolder.bundled(model);
    }

    static String nameOf(String model, String file) {
        return model + "-" + file;
    }

    static void keep(String model, ModelFile file) {
        Path folder = draft;
        if (folder != null) {
            try {
                Files.write(folder.resolve(nameOf(model, file.name())), file.read(0, file.size()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    static GraphFiles graph(String name, Supplier<GraphFiles> work) {
        GraphFiles graph = find(name).map(GraphFiles::keptIn).orElseGet(work);
        Path folder = draft;
        if (folder != null) {
            graph.copyTo(folder.resolve(name));
        }
        return graph;
    }

    static String text(String name, Supplier<String> work) {
        try {
            Optional<Path> kept = find(name);
            String text = kept.isPresent() ? Files.readString(kept.get()) : work.get();
            Path folder = draft;
            if (folder != null) {
                Files.writeString(folder.resolve(name), text);
            }
            return text;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void unpackLibraries(Path folder) throws IOException {
        String system = SystemUtils.IS_OS_MAC ? "osx-" : "linux-";
        boolean arm = "aarch64".equals(SystemUtils.OS_ARCH);
        String onnx = "/ai/onnxruntime/native/" + system + (arm ? "aarch64/" : "x64/");
        String djl = "/native/lib/" + system + (arm ? "aarch64" : "x86_64") + "/cpu/";
        for (String library :
                List.of(onnx + ONNX_RUNTIME, onnx + System.mapLibraryName("onnxruntime4j_jni"), djl + TOKENIZERS)) {
            try (InputStream in = PreparedFiles.class.getResourceAsStream(library)) {
                // A computer that cannot score can still build.
                if (in != null) {
                    Files.copy(in, folder.resolve(Path.of(library).getFileName()));
                }
            }
        }
    }
}
