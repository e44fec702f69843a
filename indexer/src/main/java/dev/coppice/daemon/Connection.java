package dev.coppice.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;

/**
 * One connection. A frame is a byte for its type, a 4-byte big-endian length, and that many bytes. The client sends one, and the
 * daemon answers with any number. To decline, it closes the connection with no {@link #EXIT} frame. Both ends are of one build,
 * so the protocol has no version.
 */
final class Connection implements Closeable {
    /** Texts that each end in a NUL: the directory, the terminals, the number of words, the words, and the variables. */
    private static final byte RUN = 'r';

    static final byte WORKING = 'w';
    static final byte OUT = '1';
    static final byte ERR = '2';
    static final byte EXIT = 'x';

    private static final int MAX_FRAME = 4 << 20;

    private final SocketChannel channel;
    private final ReentrantLock writing = new ReentrantLock();
    private volatile boolean isBroken;

    Connection(SocketChannel channel) {
        this.channel = channel;
    }

    Invoked read() throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
        byte type = in.readByte();
        int length = in.readInt();
        if (type != RUN || length < 1 || length > MAX_FRAME) throw new IOException("not a request");
        byte[] content = new byte[length];
        in.readFully(content);
        return Invoked.of(List.of(new String(content, 0, length - 1, UTF_8).split("\0", -1)));
    }

    void write(byte type, ByteBuffer content) {
        ByteBuffer[] frame = {
            ByteBuffer.allocate(5).put(type).putInt(content.remaining()).flip(), content
        };
        writing.lock();
        try {
            while (frame[0].hasRemaining() || content.hasRemaining()) channel.write(frame);
        } catch (IOException e) {
            isBroken = true;
        } finally {
            writing.unlock();
        }
    }

    /** Tells the client to keep waiting, and so learns whether it is still there. */
    void beat() {
        if (!writing.tryLock()) return;
        try {
            write(WORKING, ByteBuffer.allocate(0));
        } finally {
            writing.unlock();
        }
    }

    boolean isBroken() {
        return isBroken;
    }

    OutputStream stream(byte type) {
        return new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                Connection.this.write(type, ByteBuffer.wrap(bytes, offset, length));
            }
        };
    }

    @Override
    public void close() {
        isBroken = true;
        try {
            channel.close();
        } catch (IOException e) {
            // The client has gone already.
        }
    }
}
