/**
 * Answers questions from an index: ranked search, grep, links and evaluation. Nothing here writes, or knows which store it
 * reads. Internal, except where a command's result names a type.
 */
@NullMarked
package dev.coppice.search;

import org.jspecify.annotations.NullMarked;
