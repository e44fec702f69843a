package dev.coppice.install.agent;

import dev.coppice.config.CoppiceException;
import dev.coppice.json.Records;
import java.util.List;
import java.util.stream.Stream;

/** Where an agent keeps each thing: under its own directory for the user, and under the root for a project. */
@SuppressWarnings("ImmutableEnumChecker") // a Layout holds only strings
public enum Agent {
    CLAUDE(
            "CLAUDE_CONFIG_DIR",
            ".claude",
            Dialect.CLAUDE,
            new Layout("~/.claude.json", "CLAUDE.md", "skills", "settings.json"),
            // Claude Code stops reading a project's AGENTS.md once there is a CLAUDE.md, but not for a rule.
            new Layout(".mcp.json", ".claude/rules/coppice.md", ".claude/skills", ".claude/settings.json")),
    CURSOR(
            "",
            ".cursor",
            Dialect.CURSOR,
            new Layout("mcp.json", "", "skills", "hooks.json"),
            new Layout(".cursor/mcp.json", ".cursor/rules/coppice.mdc", ".cursor/skills", ".cursor/hooks.json")),
    CODEX(
            "CODEX_HOME",
            ".codex",
            Dialect.CLAUDE,
            new Layout("config.toml", "AGENTS.md", "~/.agents/skills", "hooks.json"),
            new Layout(".codex/config.toml", "AGENTS.md", ".agents/skills", ".codex/hooks.json"));

    /** How hooks are written. */
    enum Dialect {
        CLAUDE,
        CURSOR
    }

    /** An empty path means that the agent has no such thing at this scope. */
    record Layout(String servers, String instructions, String skills, String hooks) {}

    final String homeVariable;
    final String homeDirectory;
    final Dialect hooks;
    final Layout user;
    final Layout project;

    Agent(String homeVariable, String homeDirectory, Dialect hooks, Layout user, Layout project) {
        this.homeVariable = homeVariable;
        this.homeDirectory = homeDirectory;
        this.hooks = hooks;
        this.user = user;
        this.project = project;
    }

    public static Agent named(String name) {
        return Stream.of(values())
                .filter(agent -> Records.label(agent).equals(name.replace("claude-code", "claude")))
                .findFirst()
                .orElseThrow(() -> CoppiceException.usage(
                        "invalid_argument",
                        "coppice does not know the agent " + name + ".",
                        "It knows " + Records.toTree(List.of(values()))
                                + ". Any other can start `coppice mcp <kb>` as a stdio server."));
    }
}
