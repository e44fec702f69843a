package dev.coppice.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.cli.Outcome;
import dev.coppice.cli.SandboxTest;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeadEndsTest extends SandboxTest {
    @BeforeEach
    void index() throws IOException {
        box.write("fence.md", "Wattle fences prevent the sheep from straying.");
        box.write("Fence.java", "class Fence { int sheep; }");
        box.index();
    }

    @Test
    void aPhraseThatMatchesNothingInAQuestionIsRelaxedAndSaidToBe() {
        Outcome found = box.search("what keeps \"straying sheep\" in");
        assertThat(found.rows("hits", "path")).startsWith("fence.md");
        assertThat(found.text("warnings")).contains("quoted words");
        assertThat(box.json("search", "--exact", "what keeps \"straying sheep\" in")
                        .at("total"))
                .isEqualTo(0);
    }

    @Test
    void aRealWordIsNotCorrectedAndExactCorrectsNothing() {
        assertThat(box.found("present")).isEmpty();
        assertThat(box.found("prevnet")).containsExactly("fence.md");
        assertThat(box.json("search", "--exact", "prevnet").at("total")).isEqualTo(0);
    }

    @Test
    void theLastWordMayBeUnfinished() {
        assertThat(box.json("search", "--prefix", "wat").rows("hits", "path")).containsExactly("fence.md");
        assertThat(box.json("search", "--prefix", "wat ").rows("hits", "path")).isEmpty();
    }

    @Test
    void aFilterFieldHoldsForAPastedQuery() {
        String pasted = IntStream.range(0, 60).mapToObj(i -> "w" + i + " ").collect(Collectors.joining()) + "sheep";
        assertThat(box.found(pasted)).hasSize(2);
        assertThat(box.json("search", "--lang", "java", pasted).rows("hits", "path"))
                .containsExactly("Fence.java");
    }
}
