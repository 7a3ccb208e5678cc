package org.tidewatch.runtime.doctor;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.tidewatch.core.TidewatchException;

/** Prints each finding as it comes. A check that throws has failed, and stops no other. */
final class Report {
    private final PrintWriter out;
    private boolean passed = true;

    Report(PrintWriter out) {
        this.out = out;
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
        String status = finding.status().name().toLowerCase(Locale.ROOT);
        out.printf("%-8s %-16s %s%n", status, subject, finding.text().replaceAll("\\R", "; "));
        out.flush();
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
