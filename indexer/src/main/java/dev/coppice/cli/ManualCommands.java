package dev.coppice.cli;

import dev.coppice.registry.Arg;
import dev.coppice.registry.Command;
import dev.coppice.registry.Session;
import dev.coppice.registry.Terminal;
import org.jspecify.annotations.Nullable;

/** {@code coppice manual} and {@code coppice completions}. */
final class ManualCommands {
    record Result(String text) {}

    private ManualCommands() {}

    abstract static class Printing<Q extends Record> extends Command<Q, Result> {
        Printing(String name, String summary, Class<Q> request) {
            super(Spec.local(name, summary, Effect.READS), request, Result.class);
        }

        @Override
        public final void print(Result result, Terminal out) {
            out.text(result.text);
        }
    }

    static final class Manual extends Printing<Manual.Request> {
        enum Format {
            MAN,
            MARKDOWN
        }

        record Request(
                @Arg("man, the default, is for `coppice manual | man -l -`.") @Nullable
                Format format) {}

        Manual() {
            super("manual", "Print the reference for every command.", Manual.Request.class);
        }

        @Override
        protected Result handle(Manual.Request request, Session session) {
            Manuals manuals = new Manuals(Cli.registry());
            return new Result(request.format == Format.MARKDOWN ? manuals.markdown() : manuals.man());
        }
    }

    static final class Completions extends Printing<Completions.Request> {
        enum Shell {
            BASH,
            ZSH,
            FISH
        }

        record Request(
                @Arg(value = "bash, zsh or fish.", label = "<shell>")
                Shell shell) {}

        Completions() {
            super(
                    "completions",
                    "Print a script that completes coppice's commands in a shell.",
                    Completions.Request.class);
        }

        @Override
        protected Result handle(Completions.Request request, Session session) {
            Manuals manuals = new Manuals(Cli.registry());
            return new Result(
                    switch (request.shell) {
                        case BASH -> manuals.bash();
                        case ZSH -> manuals.zsh();
                        case FISH -> manuals.fish();
                    });
        }
    }
}
