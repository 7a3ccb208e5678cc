package org.tidewatch.scorer.engine;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtProvider;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.SystemUtils;
import org.tidewatch.core.TidewatchException;

/** Finds what keeps this process from scoring on a GPU. It only explains: no failed check stops an attempt. */
public final class CudaSetup {
    static final String CPU_ONLY = "This build holds ONNX Runtime for CPUs only."
            + " Set TIDEWATCH_CUDA=1 for CUDA 12, or TIDEWATCH_CUDA=13 for CUDA 13.";

    private static final String DRIVER = "libcuda.so.1";
    private static final int CAPABILITY_MAJOR = 75;
    private static final int CAPABILITY_MINOR = 76;

    private CudaSetup() {}

    public static boolean isBuiltIn() {
        NativeLibraries.onnxRuntime();
        return OrtEnvironment.getAvailableProviders().contains(OrtProvider.CUDA);
    }

    /** A sentence or two for each, with its remedy. Libraries and GPUs are examined on Linux only. */
    public static List<String> problems(int gpu) {
        if (!isBuiltIn()) {
            return List.of(CPU_ONLY);
        }
        if (!SystemUtils.IS_OS_LINUX) {
            return List.of();
        }
        NativeLibraries.keepJnaOutOfHome();
        CudaBuild build =
                System.getProperty(NativeLibraries.ONNX_FOLDER) == null ? CudaBuild.CUDA_12 : CudaBuild.CUDA_13;
        var problems = new ArrayList<>(build.libraryProblems(CudaSetup::loads));
        try {
            problems.addAll(build.problemsWith(describe(gpu)));
        } catch (TidewatchException e) {
            problems.add(String.valueOf(e.getMessage()));
        }
        return problems;
    }

    private static boolean loads(String library) {
        try {
            NativeLibrary.getInstance(library);
            return true;
        } catch (UnsatisfiedLinkError missing) {
            return false;
        }
    }

    /** The driver numbers the GPUs as ONNX Runtime does, which nvidia-smi may not. */
    private static CudaBuild.Gpu describe(int index) {
        if (!loads(DRIVER)) {
            throw new TidewatchException(
                    "Cannot load " + DRIVER + ". Install NVIDIA's driver, or give the container a GPU.");
        }
        int[] device = {0};
        int[] major = {0};
        int[] minor = {0};
        int[] version = {0};
        var name = new byte[256];
        call("cuInit", 0);
        call("cuDeviceGet", device, index);
        call("cuDeviceGetName", name, name.length, device[0]);
        call("cuDeviceGetAttribute", major, CAPABILITY_MAJOR, device[0]);
        call("cuDeviceGetAttribute", minor, CAPABILITY_MINOR, device[0]);
        call("cuDriverGetVersion", (Object) version);
        return new CudaBuild.Gpu(Native.toString(name), major[0] * 10 + minor[0], version[0] / 1000);
    }

    private static void call(String function, Object... arguments) {
        int status = NativeLibrary.getInstance(DRIVER).getFunction(function).invokeInt(arguments);
        if (status != 0) {
            throw new TidewatchException(
                    "NVIDIA's driver offers no such GPU (%s gave error %s). Check nvidia-smi and CUDA_VISIBLE_DEVICES."
                            .formatted(function, status));
        }
    }
}
