package dev.coppice.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class WireTest {
    @Test
    void aLengthThatNoBytesFollowTakesNoMemory() {
        int claimed = (int) Math.min(Wire.MAX_TEXT, 1 << 28);
        byte[] message = ByteBuffer.allocate(8).putInt(claimed).array();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        assertThatThrownBy(() -> Wire.readText(new DataInputStream(new ByteArrayInputStream(message))))
                .isInstanceOf(EOFException.class);
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(claimed / 4);
    }
}
