package dev.coppice.extract;

import dev.coppice.document.Document;
import dev.coppice.document.ExtractionException;
import dev.coppice.document.Section;
import java.io.IOException;
import java.nio.file.Files;

/** Takes a container's sections as they are read. */
public interface SectionSink {
    void add(Section section) throws IOException;

    /** Joins what a reader adds into a document. */
    static Document collect(Source source, Filling filling) throws Exception {
        Sections sections = new Sections();
        filling.fill(Files.readAllBytes(source.file()), section -> {
            source.progress();
            try {
                sections.add(section);
            } catch (ExtractionException e) {
                throw new IOException(e);
            }
        });
        return sections.document();
    }

    /** A reader of sections. */
    interface Filling {
        void fill(byte[] bytes, SectionSink sink) throws ExtractionException;
    }
}
