package dev.coppice.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.cli.SandboxTest;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LanguagesTest extends SandboxTest {
    @Test
    void aQueryNeedsNoLanguageInAMixedKb() throws IOException {
        box.write(
                "ru.md",
                "Мы храним все заметки в одной папке, и каждую неделю читаем их снова, чтобы ничего не забыть.");
        box.write(
                "fr.md",
                "Les fichiers sont chiffrés avant de quitter votre ordinateur, et personne ne peut ouvrir l'application sans la clé.");
        box.write(
                "eau.md",
                "Il faut boire de l'eau tous les jours, surtout quand il fait chaud et que nous travaillons dans le jardin vert.");
        box.write(
                "boisson.md",
                "Nous buvons du thé vert le matin, avant de partir au travail avec les enfants qui vont à leur école.");
        box.write(
                "de.md",
                "Die Tastenkürzel stehen in den Einstellungen, und die Kündigungsfrist für den Vertrag ist nicht sehr lang.");
        box.write(
                "tr.md",
                "Bu kitaplar evimizdeki büyük odada duruyor ve çocuklar onları her akşam yemekten sonra okumak istiyorlar.");
        box.write("en.md", "The gardeners are planting the hedges this week, and they will be done before the frost.");
        box.index();
        Map.of(
                        "заметка",
                        "ru.md",
                        "chiffrer",
                        "fr.md",
                        "l'application",
                        "fr.md",
                        "Kürzel",
                        "de.md",
                        "*frist",
                        "de.md",
                        "Verträge",
                        "de.md",
                        "kitap",
                        "tr.md",
                        "planted",
                        "en.md")
                .forEach((query, path) -> assertThat(
                                box.json("search", "--", query).exits(0).rows("hits", "path"))
                        .as(query)
                        .containsExactly(path));
        assertThat(box.found("thé vert")).startsWith("boisson.md");
    }

    @Test
    void aPinnedLanguageHoldsForShortNotesAndTheExactFormComesFirst() throws IOException {
        box.configure("text.languages = ['ru']");
        box.write("a.md", "заметки");
        box.write("b.md", "заметка");
        box.index();
        assertThat(box.found("заметка")).containsExactly("b.md", "a.md");
        assertThat(box.found("заметки")).containsExactly("a.md", "b.md");
        box.configure("text.languages = ['russian!']");
        assertThat(box.json("index").exits(2).out()).contains("text.languages");
    }

    @Test
    void signsNumbersAndNamesFoldAsTextDoes() throws IOException {
        box.write("a.md", "Seen today: 🦔");
        box.write("b.md", "یک کتاب ۱۴۰۲");
        box.write("c.md", "We paid 312,45 for the poles at the yard");
        box.write("d.md", "312 and 45");
        box.write("e.md", "It holds 1,250,000 rods");
        box.write("Straße.md", "---\ntags: [Café]\ncity: Zürich\n---\nnothing");
        box.index();
        Map.of(
                        "🦔",
                        "a.md",
                        "يك",
                        "b.md",
                        "1402",
                        "b.md",
                        "312,45",
                        "c.md",
                        "1250000",
                        "e.md",
                        "strasse",
                        "Straße.md",
                        "tag:cafe",
                        "Straße.md",
                        "city:zurich",
                        "Straße.md")
                .forEach((query, path) -> assertThat(box.found(query)).as(query).startsWith(path));
    }
}
