package dev.coppice.registry;

import dev.coppice.config.CoppiceException;
import java.util.List;
import java.util.stream.Stream;

/** Every command. The ones that serve other surfaces are added by whoever wires those up. */
public record Registry(List<Command<?, ?>> commands) {

    public Registry with(Command<?, ?>... more) {
        return new Registry(Stream.concat(commands.stream(), Stream.of(more)).toList());
    }

    public List<Command<?, ?>> on(Command.Surface surface) {
        return commands.stream()
                .filter(command -> command.spec().surfaces().contains(surface))
                .toList();
    }

    public Command<?, ?> require(String name, Command.Surface surface) {
        for (Command<?, ?> command : on(surface)) {
            if (command.spec().name().equals(name)) return command;
        }
        List<String> names =
                on(surface).stream().map(command -> command.spec().name()).toList();
        throw CoppiceException.usage(
                "unknown_command",
                "There is no command " + name + " here.",
                "These are offered: " + String.join(", ", names) + ".");
    }
}
