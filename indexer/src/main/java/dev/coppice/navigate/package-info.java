/**
 * Answers about code, from the definitions and references that each chunk holds. References match by name: no type is resolved, so
 * two methods of one name share their callers.
 */
@NullMarked
package dev.coppice.navigate;

import org.jspecify.annotations.NullMarked;
