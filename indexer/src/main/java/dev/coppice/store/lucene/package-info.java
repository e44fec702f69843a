/** The embedded store: a Lucene index in a local directory, and the vectors beside it. Internal. */
@NullMarked
package dev.coppice.store.lucene;

import org.jspecify.annotations.NullMarked;
