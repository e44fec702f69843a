package dev.coppice.command;

import static java.util.Objects.requireNonNullElse;

import dev.coppice.config.PluginBases;
import dev.coppice.config.Resolver;
import dev.coppice.config.Settings;
import dev.coppice.install.Applier;
import dev.coppice.install.ChangePlan;
import dev.coppice.install.Invocation;
import dev.coppice.install.agent.Agent;
import dev.coppice.install.agent.AgentSetup;
import dev.coppice.registry.Arg;
import dev.coppice.registry.Help;
import dev.coppice.registry.PlanCommand;
import dev.coppice.registry.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code coppice agent}. */
final class AgentCommands {
    static final String AGENT = "claude (Claude Code), cursor or codex.";
    static final String SCOPE = "user, the default, or project: the one in the working directory.";

    private AgentCommands() {}

    private static AgentSetup setup(String agent, @Nullable String scope, Session session) {
        return new AgentSetup(Agent.named(agent), requireNonNullElse(scope, "user"), session.environment());
    }

    static final class Install extends PlanCommand<Install.Request> {
        record Request(
                @Arg(value = AGENT, label = "<agent>") String agent,

                @Arg(value = SCOPE, label = "SCOPE") @Nullable
                String scope,

                @Arg(
                        value =
                                "A knowledge base to serve; may be repeated. By default the project, or for a user every indexed one.",
                        label = "KB")
                List<String> kbPath,

                @Arg(Help.DRY_RUN) boolean dryRun) {}

        Install() {
            super(
                    "agent install",
                    "Give a coding agent the MCP server, instructions, a skill and a reindexing hook.",
                    Install.Request.class);
        }

        @Override
        protected ChangePlan.Report handle(Install.Request request, Session session) throws IOException {
            AgentSetup setup = setup(request.agent, request.scope, session);
            List<Settings> kbs = (request.kbPath.isEmpty() && setup.isProject() ? List.of("./") : request.kbPath)
                    .stream().map(session.kbs()::settings).toList();
            kbs.forEach(Settings::existingKb);
            Settings common = Resolver.withoutKb(session.environment(), session.flags());
            PluginBases.configured(common);
            // Serving every KB, the config file must be outside them all.
            for (Path kb : kbs.isEmpty() ? session.kbs().known() : List.<Path>of()) {
                Optional<ChangePlan> refusal = Invocation.refusal(session.kbs().settings(kb.toString()));
                if (refusal.isPresent()) return refusal.get().report(false);
            }
            return Applier.carryOut(
                    () -> setup.install(kbs, Invocation.of(common, session.installation(), false)),
                    request.dryRun,
                    session.environment());
        }
    }

    static final class Uninstall extends PlanCommand<Uninstall.Request> {
        record Request(
                @Arg(value = AGENT, label = "<agent>") String agent,

                @Arg(value = SCOPE, label = "SCOPE") @Nullable
                String scope,

                @Arg(Help.DRY_RUN) boolean dryRun) {}

        Uninstall() {
            super("agent uninstall", "Take out what agent install wrote.", Uninstall.Request.class);
        }

        @Override
        protected ChangePlan.Report handle(Uninstall.Request request, Session session) throws IOException {
            return Applier.carryOut(
                    setup(request.agent, request.scope, session)::uninstall, request.dryRun, session.environment());
        }
    }
}
