package org.tidewatch.scorer.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What each of ONNX Runtime's two GPU builds for Linux needs, as read from its library of kernels. */
enum CudaBuild {
    /** In the GPU jar. */
    CUDA_12(12, "1", Set.of(60, 70, 80, 90)),
    /** In the Python wheel. */
    CUDA_13(13, "13", Set.of(75, 80, 90));

    /** From this compute capability on, the driver can compile either build's portable code. */
    private static final int PORTABLE = 120;

    /**
     * A GPU, as its driver describes it.
     *
     * @param capability the compute capability, as 86 for 8.6
     * @param driverCuda the newest major version of CUDA that the driver runs
     */
    record Gpu(String name, int capability, int driverCuda) {
        @Override
        public String toString() {
            return "%s (compute capability %s.%s)".formatted(name, capability / 10, capability % 10);
        }
    }

    private final int major;
    private final String choice;

    /** Code for one of these also runs on the later ones of the same major number. */
    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<Integer> capabilities;

    CudaBuild(int major, String choice, Set<Integer> capabilities) {
        this.major = major;
        this.choice = choice;
        this.capabilities = capabilities;
    }

    /** Empty if every library loads. */
    List<String> libraryProblems(Predicate<String> loads) {
        List<String> missing = missing(loads);
        if (missing.isEmpty()) {
            return List.of();
        }
        String advice = other().missing(loads).isEmpty()
                ? "Those of CUDA %s are there, so set TIDEWATCH_CUDA=%s.".formatted(other().major, other().choice)
                : "Install CUDA %s, or add its folder to LD_LIBRARY_PATH.".formatted(major);
        return List.of("Cannot load %s. %s".formatted(String.join(", ", missing), advice));
    }

    List<String> problemsWith(Gpu gpu) {
        var problems = new ArrayList<String>();
        if (!runsOn(gpu.capability())) {
            problems.add("ONNX Runtime for CUDA %s has no code for %s. %s"
                    .formatted(
                            major,
                            gpu,
                            other().runsOn(gpu.capability())
                                    ? "That for CUDA %s has: set TIDEWATCH_CUDA=%s."
                                            .formatted(other().major, other().choice)
                                    : "This GPU is not supported."));
        }
        if (gpu.driverCuda() < major) {
            problems.add(
                    "NVIDIA's driver runs only CUDA %s, and not %s. Update it.".formatted(gpu.driverCuda(), major));
        }
        return problems;
    }

    private boolean runsOn(int capability) {
        // The code for 10.0 is tied to that very chip.
        return capability >= PORTABLE
                || (this == CUDA_13 && capability == 100)
                || capabilities.stream().anyMatch(built -> built / 10 == capability / 10 && built <= capability);
    }

    private List<String> missing(Predicate<String> loads) {
        return List.of("libcudart.so." + major, "libcublas.so." + major, "libcublasLt.so." + major, "libcurand.so.10")
                .stream()
                .filter(loads.negate())
                .toList();
    }

    private CudaBuild other() {
        return this == CUDA_12 ? CUDA_13 : CUDA_12;
    }
}
