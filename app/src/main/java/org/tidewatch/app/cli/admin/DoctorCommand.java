package org.tidewatch.app.cli.admin;

import java.util.concurrent.Callable;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.app.cli.options.PortOption;
import org.tidewatch.app.cli.options.SettingsOptions;
import org.tidewatch.runtime.doctor.Doctor;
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
        var doctor = new Doctor(settings::load, data.folder(), () -> port.settings(data), offline, sendTest);
        return doctor.examine(spec.commandLine().getOut()) ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
