package dev.coppice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What release 0.1.0 stored, and what it answered. The files under {@code format-1} must never be made again. */
public final class ReleasedFixtures {
    public static final Path DIRECTORY = Tools.CHECKOUT.resolve("indexer/src/test/resources/format-1");

    private ReleasedFixtures() {}

    /** The files that the stored indexes were made of. */
    public static void copyKb(Sandbox box) throws IOException {
        Tools.run("cp", "-R", DIRECTORY.resolve("kb") + "/.", box.kb).exits(0);
    }

    public static List<Outcome> lines(String file) throws IOException {
        return Files.readAllLines(DIRECTORY.resolve(file)).stream()
                .map(line -> new Outcome(0, line, ""))
                .toList();
    }

    /** Asks each recorded request through a real process. */
    public static void assertAnswersAsReleased(Sandbox box) throws IOException {
        List<Outcome> recorded = lines("answers.jsonl");
        Path requests = Files.write(
                box.root.resolve("requests"),
                recorded.stream().map(line -> Json.write(line.at("request"))).toList());
        List<String> answers = Tools.run(
                        box.launcher("batch", "--kb-path", box.kb).redirectInput(requests.toFile()))
                .exits(0)
                .out()
                .lines()
                .toList();
        assertThat(answers).hasSameSizeAs(recorded);
        for (int i = 0; i < answers.size(); i++) {
            // Hits and their order are promised, and the scale of their scores is not.
            Object expected = new Outcome(
                            0, Json.write(recorded.get(i).at("answer")).replaceAll("\"score\":[\\d.]+,", ""), "")
                    .json();
            assertThat(fieldsOf(expected, new Outcome(0, answers.get(i), "").json()))
                    .as(answers.get(i))
                    .isEqualTo(expected);
        }
    }

    /** An answer without the fields that have been added since. */
    private static Object fieldsOf(Object expected, Object actual) {
        if (expected instanceof List<?> items && actual instanceof List<?> given && items.size() == given.size())
            return IntStream.range(0, items.size())
                    .mapToObj(i -> fieldsOf(items.get(i), given.get(i)))
                    .toList();
        if (!(expected instanceof Map<?, ?> fields)) return actual;
        Map<Object, Object> kept = new HashMap<>();
        fields.forEach((name, value) -> kept.put(name, fieldsOf(value, Json.at(actual, (String) name))));
        return kept;
    }
}
