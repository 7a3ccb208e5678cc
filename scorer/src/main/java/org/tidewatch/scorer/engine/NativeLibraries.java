package org.tidewatch.scorer.engine;

import ai.djl.huggingface.tokenizers.jni.LibUtils;
import ai.djl.huggingface.tokenizers.jni.TokenizersLibrary;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.tidewatch.core.Prepared;
import org.tidewatch.core.TidewatchException;

/** The terms on which native libraries load: offline, and as {@link PreparedFiles} or from the temporary folder. */
public final class NativeLibraries {
    static final String ONNX_FOLDER = "onnxruntime.native.path";

    private static final String DJL_CACHE = "DJL_CACHE_DIR";

    private static boolean unpacked;
    private static boolean loadedDirectly;

    private NativeLibraries() {}

    /** Starts unpacking both libraries, which takes as long as reading a model. First use reports any failure. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public static void preload() {
        CompletableFuture.runAsync(NativeLibraries::tokenizers);
        CompletableFuture.runAsync(NativeLibraries::onnxRuntime);
    }

    static OrtEnvironment onnxRuntime() {
        Prepared.find(PreparedFiles.ONNX_RUNTIME)
                .ifPresent(library -> System.getProperties()
                        .putIfAbsent(ONNX_FOLDER, library.toFile().getParent()));
        try {
            // Failures arrive as exceptions; the native log would repeat them on standard error.
            OrtEnvironment environment =
                    OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL, "tidewatch");
            environment.setTelemetry(false);
            return environment;
        } catch (OrtException | LinkageError e) {
            throw failure("ONNX Runtime", e);
        }
    }

    @SuppressWarnings("LockOnNonEnclosingClassLiteral")
    static synchronized TokenizersLibrary tokenizers() {
        System.setProperty("ai.djl.offline", "true");
        System.setProperty("OPT_OUT_TRACKING", "true");
        // Where it finds CUDA, DJL would look for a build that is not in its jar.
        System.setProperty("RUST_FLAVOR", "cpu");
        try {
            Optional<Path> prepared = Prepared.find(PreparedFiles.TOKENIZERS);
            if (prepared.isPresent() && !unpacked && !loadedDirectly) {
                System.load(prepared.get().toString());
                loadedDirectly = true;
            }
            if (loadedDirectly) {
                return TokenizersLibrary.LIB;
            }
            if (!unpacked) {
                unpacked = true;
                // The property is the whole process's, and a TaskManager has a copy of this class for each job.
                synchronized (Runtime.class) {
                    loadTokenizersFromTemporaryFolder();
                }
            }
            LibUtils.checkStatus();
            return TokenizersLibrary.LIB;
        } catch (IOException | RuntimeException | LinkageError e) {
            throw failure("the tokenizer", e);
        }
    }

    /**
     * By default DJL and its JNA unpack under the user's home. Java loads a file into one class loader only, so each
     * gets a folder of its own.
     */
    private static void loadTokenizersFromTemporaryFolder() throws IOException {
        Path folder = Files.createTempDirectory("tokenizers");
        System.setProperty(DJL_CACHE, folder.toString());
        keepJnaOutOfHome();
        // DJL looks for its files through the thread's class loader, which in a shared pool is not the job's.
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(NativeLibraries.class.getClassLoader());
        try {
            LibUtils.checkStatus();
        } finally {
            Thread.currentThread().setContextClassLoader(usual);
            try (Stream<Path> files = Files.walk(folder)) {
                files.map(Path::toFile).forEach(File::deleteOnExit);
            }
        }
    }

    static void keepJnaOutOfHome() {
        System.getProperties().putIfAbsent("jna.tmpdir", System.getProperty("java.io.tmpdir"));
    }

    private static TidewatchException failure(String library, Throwable error) {
        Throwable cause = ExceptionUtils.getRootCause(error);
        return new TidewatchException(
                ("Cannot load the native library of %s on %s %s: %s. Scoring runs on Linux (x64 and Arm), macOS (Arm)"
                                + " and Windows (x64), and must be able to write and run files in %s.")
                        .formatted(
                                library,
                                System.getProperty("os.name"),
                                System.getProperty("os.arch"),
                                cause.getMessage(),
                                System.getProperty("java.io.tmpdir")),
                error);
    }
}
