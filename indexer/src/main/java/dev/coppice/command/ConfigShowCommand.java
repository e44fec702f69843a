package dev.coppice.command;

import static java.util.Objects.requireNonNullElse;

import dev.coppice.config.CoppiceException;
import dev.coppice.config.Key;
import dev.coppice.config.Notices;
import dev.coppice.config.Origin;
import dev.coppice.config.PluginBases;
import dev.coppice.config.Setting;
import dev.coppice.config.Settings;
import dev.coppice.extract.Formats;
import dev.coppice.json.Json;
import dev.coppice.json.OmitEmpty;
import dev.coppice.registry.Arg;
import dev.coppice.registry.Command;
import dev.coppice.registry.Help;
import dev.coppice.registry.Session;
import dev.coppice.registry.Terminal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code coppice config show}. */
final class ConfigShowCommand extends Command<ConfigShowCommand.Request, ConfigShowCommand.Result> {
    record Request(
            @Arg(value = Help.KB, label = "<kb>") @Nullable String kbPath) {}

    record Result(Map<String, Shown> settings, List<Notices.Discarded> discarded, List<String> warnings) {}

    /** An untrusted file's includes apply beside the operator's, and {@code narrowedBy} holds them. */
    record Shown(
            @Nullable Object value,
            String origin,
            String source,
            @OmitEmpty @Nullable List<Shown> narrowedBy) {}

    ConfigShowCommand() {
        super(Spec.scriptable("config show", "Print each setting with its origin."), Request.class, Result.class);
    }

    @Override
    protected Result handle(Request request, Session session) {
        Settings settings = session.kbs().settings(request.kbPath);
        List<String> warnings = new ArrayList<>(settings.notices().warnings());
        if (!settings.optional(Key.PARSERS).map(Formats.IDS::containsAll).orElse(false)) {
            PluginBases.configured(settings);
            try {
                warnings.addAll(PluginBases.guard(settings, session.installation(), List.of())
                        .warnings());
            } catch (CoppiceException e) {
                warnings.add("A run would be refused. " + e.getMessage() + " " + e.hint());
            }
        }
        Map<String, Shown> shown = new LinkedHashMap<>();
        for (Key<?> key : Key.ALL) shown.put(key.name(), show(key, settings));
        for (Key<List<String>> key : List.of(Key.INCLUDE, Key.EXCLUDE)) {
            if (!settings.narrowing(key).isEmpty()) shown.put(key.name(), narrowed(key, settings));
        }
        return new Result(shown, settings.notices().discarded(), warnings);
    }

    private static <T> Shown show(Key<T> key, Settings settings) {
        return settings.find(key)
                .map(setting ->
                        new Shown(key.show(setting.value()), setting.origin().label(), setting.source(), null))
                .orElse(new Shown(null, Origin.DEFAULT.label(), "not set", null));
    }

    private static Shown narrowed(Key<List<String>> key, Settings settings) {
        Setting<List<String>> own = settings.setting(key);
        List<Setting<List<String>>> lists = settings.narrowing(key);
        List<Shown> narrowing = lists.stream()
                .map(list -> new Shown(list.value(), list.origin().label(), list.source(), null))
                .toList();
        List<String> value = key.equals(Key.EXCLUDE)
                ? Stream.concat(Stream.of(own), lists.stream())
                        .flatMap(list -> list.value().stream())
                        .toList()
                : own.origin() == Origin.DEFAULT ? lists.getFirst().value() : own.value();
        Setting<?> source = own.origin() == Origin.DEFAULT ? lists.getFirst() : own;
        return new Shown(value, source.origin().label(), source.source(), narrowing);
    }

    @Override
    public void print(Result result, Terminal out) {
        result.settings.forEach((key, shown) -> {
            out.line(
                    Terminal.Style.STRONG.of(key),
                    shown.value == null ? " is not set" : " = " + Json.write(shown.value),
                    Terminal.Style.FAINT.of(
                            "  # " + shown.origin + (shown.origin.equals("default") ? "" : ": " + shown.source)));
            for (Shown list : requireNonNullElse(shown.narrowedBy, List.<Shown>of()))
                out.line("  narrowed by ", Json.write(list.value), Terminal.Style.FAINT.of("  # " + list.source));
        });
    }

    @Override
    public List<String> warnings(Result result) {
        return result.warnings;
    }
}
