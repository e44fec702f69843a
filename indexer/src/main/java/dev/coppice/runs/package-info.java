/** Who is writing an index on this machine, and how its last run went. Internal. */
@NullMarked
package dev.coppice.runs;

import org.jspecify.annotations.NullMarked;
