/** A resident process that answers read commands over a Unix socket. Its client is native/src/client.c. */
@NullMarked
package dev.coppice.daemon;

import org.jspecify.annotations.NullMarked;
