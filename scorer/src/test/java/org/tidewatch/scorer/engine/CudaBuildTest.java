package org.tidewatch.scorer.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tidewatch.scorer.engine.CudaBuild.CUDA_12;
import static org.tidewatch.scorer.engine.CudaBuild.CUDA_13;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.tidewatch.scorer.engine.CudaBuild.Gpu;

class CudaBuildTest {
    @Test
    void eachMissingLibraryIsNamedAndSoIsTheBuildThatWouldFit() {
        assertThat(CUDA_13.libraryProblems(library -> true)).isEmpty();
        assertThat(CUDA_13.libraryProblems(library -> !library.startsWith("libcublas.")))
                .containsExactly("Cannot load libcublas.so.13. Install CUDA 13, or add its folder to LD_LIBRARY_PATH.");
        assertThat(CUDA_12.libraryProblems(library -> !library.endsWith(".12")))
                .singleElement()
                .asString()
                .contains("libcudart.so.12, libcublas.so.12, libcublasLt.so.12.", "TIDEWATCH_CUDA=13");
    }

    @Test
    void aGpuWithNoCodeIsNamed() {
        for (int capability : new int[] {75, 80, 86, 89, 90, 120, 121}) {
            assertThat(CUDA_12.problemsWith(new Gpu("any", capability, 13))).isEmpty();
            assertThat(CUDA_13.problemsWith(new Gpu("any", capability, 13))).isEmpty();
        }
        assertThat(CUDA_12.problemsWith(new Gpu("B200", 100, 13)).toString())
                .contains("B200 (compute capability 10.0)", "TIDEWATCH_CUDA=13.");
        assertThat(CUDA_13.problemsWith(new Gpu("V100", 70, 13)).toString()).contains("TIDEWATCH_CUDA=1.");
        assertThat(CUDA_12.problemsWith(new Gpu("M60", 52, 12)).toString()).contains("not supported");
        assertThat(CUDA_13.problemsWith(new Gpu("H100", 90, 12)).toString()).contains("only CUDA 12");
    }

    /** A new version also needs the wheel's checksum there, and its libraries and capabilities in {@link CudaBuild}. */
    @Test
    void theLauncherFetchesTheVersionThatIsBuiltIn() throws IOException {
        assertThat(Files.readAllLines(Path.of("../tidewatch")))
                .contains("onnx=" + NativeLibraries.onnxRuntime().getVersion());
    }
}
