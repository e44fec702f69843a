/** What the web page shows beyond the commands: facets, rendered notes, coloured lines, originals. */
@NullMarked
package dev.coppice.page;

import org.jspecify.annotations.NullMarked;
