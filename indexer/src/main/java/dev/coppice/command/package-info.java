/**
 * The commands, one to a file, each with its request, its result, its handler and its printed form. {@link
 * dev.coppice.command.Commands} lists them. The {@code Request} and {@code Result} records of the commands that {@code
 * dev.coppice.api.KnowledgeBase} offers are public API; the rest is internal.
 */
@NullMarked
package dev.coppice.command;

import org.jspecify.annotations.NullMarked;
