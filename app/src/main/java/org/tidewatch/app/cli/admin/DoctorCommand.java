package org.tidewatch.app.cli.admin;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.tidewatch.app.cli.io.Flags;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.PortOption;
import org.tidewatch.app.cli.options.SettingsOptions;
import org.tidewatch.runtime.doctor.Doctor;
import org.tidewatch.runtime.doctor.Finding;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "doctor", description = "Checks that a live run can work here, and says what to do if not.")
public final class DoctorCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private SettingsOptions settings;

    @Mixin
    private DataOption data;

    @Mixin
    private PortOption port;

    @Option(names = "--offline", description = "Connects to no source and no service.")
    private boolean offline;

    @Option(names = "--send-test", description = "Sends a test message to every recipient.")
    private boolean sendTest;

    @Override
    public Integer call() throws InterruptedException {
        var doctor = new Doctor(
                settings::load,
                data.folder(),
                () -> port.settings(data),
                offline,
                sendTest,
                spec.commandLine().getErr()::println);
        return doctor.examine(this::print) ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void print(String subject, Finding finding) {
        PrintWriter out = spec.commandLine().getOut();
        out.printf(
                "%-8s %-16s %s%n", finding.status().name().toLowerCase(Locale.ROOT), subject, Flags.in(finding.text()));
        out.flush();
    }
}
