package dev.coppice.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Tells that a client has hung up, which the JDK's server finds out only when it writes. */
final class Connections {
    private static final String ESTABLISHED = "01";

    private Connections() {}

    /** Goes by Linux's table of connections. Elsewhere it is always false, and a request runs until its time is up. */
    static boolean isClosed(HttpExchange exchange) {
        String local = ":"
                + HexFormat.of().withUpperCase().toHexDigits((short)
                        exchange.getLocalAddress().getPort());
        String remote = ":"
                + HexFormat.of().withUpperCase().toHexDigits((short)
                        exchange.getRemoteAddress().getPort());
        List<Path> tables = Stream.of("/proc/net/tcp6", "/proc/net/tcp")
                .map(Path::of)
                .filter(Files::isReadable)
                .toList();
        // The table is read in pieces, and a row can be missed when another is removed, so only a row that is seen
        // counts.
        boolean closed = false;
        for (Path table : tables) {
            try {
                for (String row : Files.readAllLines(table, ISO_8859_1)) {
                    String[] cells = row.contains(remote) ? row.strip().split(" ", 5) : new String[0];
                    if (cells.length < 4 || !cells[1].endsWith(local) || !cells[2].endsWith(remote)) continue;
                    if (cells[3].equals(ESTABLISHED)) return false;
                    closed = true;
                }
            } catch (IOException e) {
                return false;
            }
        }
        return closed;
    }
}
