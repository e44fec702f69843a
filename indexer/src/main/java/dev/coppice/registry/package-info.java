/**
 * What a command is, and how a request is bound, timed and cancelled. A {@link dev.coppice.registry.Command} describes
 * its request and its result as records, from which every surface and the reference page are derived. It runs in a
 * {@link dev.coppice.registry.Session}. Internal.
 */
@NullMarked
package dev.coppice.registry;

import org.jspecify.annotations.NullMarked;
