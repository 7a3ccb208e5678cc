package org.tidewatch.app.cli.research.users;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.archive.AccountTable;
import org.tidewatch.research.users.Covariates;
import org.tidewatch.research.users.ScoreGuard;
import org.tidewatch.research.users.settings.View;
import org.tidewatch.runtime.pipeline.AuthorFiles;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What {@code embed-users} reads beside the posts. */
final class InputOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--accounts",
            paramLabel = "FILE",
            description = "A table of accounts. With both id and handle, it lets mentions meet their authors.")
    private @Nullable Path accounts;

    @Option(
            names = "--covariates",
            paramLabel = "COLUMN",
            split = ",",
            description = "Copies these columns of --accounts into the tables of vectors.")
    private Set<String> covariates = new LinkedHashSet<>();

    @Option(
            names = "--profile",
            paramLabel = "COLUMN",
            split = ",",
            description = "Adds the view 'profile', from these columns of --accounts.")
    private Set<String> fields = new LinkedHashSet<>();

    @Option(
            names = "--likes",
            paramLabel = "FILE",
            description = "Adds the view 'likes', from a table with the columns user and item.")
    private @Nullable Path likes;

    @Option(
            names = "--images",
            paramLabel = "DIR",
            description = "Adds the view 'images', from a folder that has ACCOUNT.jpg or ACCOUNT/*.jpg.")
    private @Nullable Path images;

    @Option(
            names = "--image-encoder",
            paramLabel = "MODEL",
            description = "For --images: an ONNX file, or a folder or Hub id that has one.")
    private @Nullable String imageEncoder;

    @Option(
            names = "--word-vectors",
            paramLabel = "FILE",
            description = "Adds the view 'word2vec', from a text file of word2vec or GloVe, with no training.")
    private @Nullable Path wordVectors;

    /** The chosen views, and those whose input is given. Refuses a view that lacks its input. */
    List<View> complete(List<View> chosen) {
        var views = new LinkedHashSet<>(chosen);
        add(views, View.PROFILE, !fields.isEmpty(), "--profile");
        add(views, View.LIKES, likes != null, "--likes");
        add(views, View.IMAGES, images != null, "--images");
        if (wordVectors != null) {
            views.add(View.WORD2VEC);
        }
        return views.stream().sorted().toList();
    }

    AuthorFiles.Extras extras(@Nullable String probed) {
        if (accounts == null && !(covariates.isEmpty() && fields.isEmpty())) {
            throw new ParameterException(
                    command.commandLine(),
                    (fields.isEmpty() ? "--covariates" : "--profile")
                            + " names columns of a table; give it with --accounts");
        }
        Covariates.checkNames(covariates());
        fields.forEach(field -> ScoreGuard.checkName(AccountTable.PROFILE, field));
        return new AuthorFiles.Extras(
                accounts,
                new AccountTable.Wanted(probed, covariates(), List.copyOf(fields)),
                likes,
                images,
                wordVectors);
    }

    List<String> covariates() {
        return List.copyOf(covariates);
    }

    @Nullable
    String imageEncoder() {
        return imageEncoder;
    }

    private void add(Set<View> views, View view, boolean given, String option) {
        if (given) {
            views.add(view);
        } else if (views.contains(view)) {
            throw new ParameterException(command.commandLine(), "The view '" + view.id() + "' needs " + option);
        }
    }
}
