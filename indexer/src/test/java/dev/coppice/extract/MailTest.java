package dev.coppice.extract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.cli.Fixtures;
import dev.coppice.cli.SandboxTest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Test;

class MailTest extends SandboxTest {
    private static String message(String subject, String rest) {
        return "From: \"Sawmill Office\" <office@mill.example>\nTo: yard@wood.example\nMessage-ID: <1@mill.example>\nDate: Fri, 15 Mar 2024 10:00:00 +0100\nSubject: "
                + subject + "\nMIME-Version: 1.0\n" + rest;
    }

    @Test
    void aMessageIsDecodedAndItsAttachmentsAreMembers() throws IOException {
        box.write("a.eml", message("=?UTF-8?Q?Vertr=C3=A4ge?=", """
    Content-Type: multipart/mixed; boundary=b

    --b
    Content-Type: text/plain; charset=iso-8859-2
    Content-Transfer-Encoding: quoted-printable

    Dodac=ED lh=F9ta je t=FD=
    den.
    --b
    Content-Type: application/pdf
    Content-Disposition: attachment; filename="../../terms.pdf"
    Content-Transfer-Encoding: base64

    %s
    --b
    Content-Type: message/rfc822

    Subject: Earlier
    Content-Type: text/html

    <p>wind<b>throw</b></p>
    --b--
    """.formatted(
                        Base64.getMimeEncoder().encodeToString(Fixtures.pdf(null, "stumpage")))));
        box.index("--strict");
        assertThat(box.show("a.eml")).contains("Subject: Verträge", "Dodací lhůta je týden.");
        for (String query : List.of(
                "from:office@mill.example", "from:sawmill", "to:wood.example", "date:2024-03-15", "date:2024-03"))
            assertThat(box.found(query)).as(query).containsExactly("a.eml");
        assertThat(box.found("from:yard")).isEmpty();
        assertThat(box.search("stumpage windthrow").rows("hits", "path", "member", "page"))
                .containsExactlyInAnyOrder("a.eml ../../terms.pdf 1", "a.eml part 2.eml null");
    }

    @Test
    void eachMessageOfAMailboxOrAMaildirIsADocument() throws IOException {
        String mailbox = "From a@b Fri Mar 15 10:00:00 2024\n" + message("First", "\nlarch\nFrom here on, spruce\n\n")
                + "From a@b Fri Mar 15 11:00:00 2024\n"
                + message("Second", "Content-Type: text/plain; charset=utf-8\n\nсосна\n");
        box.write("list.mbox", mailbox.replace("\n", "\r\n"));
        box.write("Inbox", mailbox);
        box.write(
                "Maildir/new/1710493200.M1P2.mail.example.org",
                message("Third", "Content-Transfer-Encoding: base64\n\nY2VkYXI=\n"));
        box.write("fix", "From 0123abc Mon Sep 17 00:00:00 2001\n" + message("Patch", "\nyew\n"));
        box.index("--strict");
        assertThat(box.search("spruce").rows("hits", "path", "member"))
                .containsExactlyInAnyOrder("list.mbox 1.eml", "Inbox 1.eml");
        assertThat(box.search("сосна").rows("hits", "member")).containsExactly("2.eml", "2.eml");
        assertThat(box.show("list.mbox!/2.eml")).startsWith("Subject: Second");
        assertThat(box.search("cedar yew").rows("hits", "language")).containsExactlyInAnyOrder("eml", "text");
    }

    @Test
    void anOutlookMessageGivesItsSubjectSenderAndBody() throws IOException {
        try (POIFSFileSystem message = new POIFSFileSystem();
                OutputStream out = Files.newOutputStream(box.kb.resolve("a.msg"))) {
            for (var property : Map.of(
                            "0037", "Haulage", "0C1A", "Sawmill Office", "1000", "Größere Stämme", "001A", "IPM.Note")
                    .entrySet())
                message.createDocument(
                        new ByteArrayInputStream(property.getValue().getBytes(StandardCharsets.UTF_16LE)),
                        "__substg1.0_" + property.getKey() + "001F");
            message.writeFilesystem(out);
        }
        box.index("--strict");
        assertThat(box.show("a.msg")).contains("Subject: Haulage", "From: Sawmill Office", "Größere Stämme");
    }
}
