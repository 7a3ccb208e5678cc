package org.tidewatch.app.cli.admin;

import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.WorkDisplay;
import org.tidewatch.app.cli.options.DataOption;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.access.TokenRequest;
import org.tidewatch.sink.access.ApiTokens;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "tokens", description = "Lists, makes and revokes API tokens, also while Tidewatch is running.")
public final class TokensCommand implements Callable<Integer> {
    private static final String ROW = "%-24s  %-7s  %-20s  %-20s  %s%n";

    @Spec
    private CommandSpec spec;

    @Mixin
    private DataOption data;

    @Override
    public Integer call() {
        list(data);
        return ExitCode.OK;
    }

    @Command(description = "Lists the tokens, without their secrets. This is the default.")
    void list(@Mixin DataOption chosen) {
        List<ApiTokens.Token> tokens = List.of();
        if (chosen.or(data).hasStore()) {
            try (var access = chosen.or(data).openStore()) {
                tokens = access.store().apiTokens().list();
            }
        }
        PrintWriter out = spec.commandLine().getOut();
        out.printf(ROW, "NAME", "ROLE", "EXPIRES", "LAST USED", "MADE BY");
        for (ApiTokens.Token token : tokens) {
            String expires = token.expired() ? "expired" : shown(token.expires());
            out.printf(ROW, token.name(), token.role().id(), expires, shown(token.lastUsed()), token.createdBy());
        }
    }

    @Command(description = "Makes a token and prints it. It cannot be shown again.")
    void create(
            @Parameters(paramLabel = "NAME", description = "What the audit log calls its holder.") String name,
            @Option(
                            names = "--role",
                            paramLabel = "ROLE",
                            defaultValue = "viewer",
                            description = "viewer, analyst or admin. Default: viewer.")
                    Role role,
            @Option(names = "--days", paramLabel = "N", defaultValue = "90", description = "Its life. Default: 90.")
                    int days,
            @Mixin DataOption chosen) {
        TokenRequest request;
        try {
            request = new TokenRequest(name, role, days);
        } catch (TidewatchException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
        try (var access = chosen.or(data).openOrCreateStore()) {
            String secret = access.store()
                    .apiTokens()
                    .create(request, WorkDisplay.actor())
                    .orElseThrow(() -> new TidewatchException(request.nameIsTaken()));
            spec.commandLine().getOut().println(secret);
        }
        spec.commandLine().getErr().printf("It has the role %s, and expires in %s days.%n", role.id(), days);
    }

    @Command(description = "Revokes a token at once.")
    void revoke(
            @Parameters(paramLabel = "NAME", description = "A token's name.") String name, @Mixin DataOption chosen) {
        try (var access = chosen.or(data).openStore()) {
            if (!access.store().apiTokens().revoke(name, WorkDisplay.actor())) {
                throw new TidewatchException("There is no token named '" + name + "'. 'tidewatch tokens' lists them.");
            }
        }
        spec.commandLine().getOut().println("Revoked '" + name + "'.");
    }

    private static String shown(@Nullable Instant time) {
        return time == null ? "never" : time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
