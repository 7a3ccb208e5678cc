package org.tidewatch.runtime.doctor;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
import org.tidewatch.core.TidewatchException;

/** Passes each finding on as it comes, as one line of text. A check that throws has failed, and stops no other. */
final class CheckRunner {
    private final BiConsumer<String, Finding> listener;
    private boolean passed = true;

    CheckRunner(BiConsumer<String, Finding> listener) {
        this.listener = listener;
    }

    void check(String subject, Callable<Finding> check) throws InterruptedException {
        try {
            add(subject, check.call());
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception | LinkageError e) {
            add(subject, Finding.failed(causeOf(e)));
        }
    }

    void add(String subject, Finding finding) {
        passed &= finding.status() != Finding.Status.FAILED;
        listener.accept(subject, new Finding(finding.status(), finding.text().replaceAll("\\R", "; ")));
    }

    boolean passed() {
        return passed;
    }

    private static String causeOf(Throwable error) {
        if (error instanceof ExecutionException && error.getCause() != null) {
            return causeOf(error.getCause());
        }
        return error instanceof TidewatchException
                ? String.valueOf(error.getMessage())
                : "could not be checked: " + error;
    }
}
