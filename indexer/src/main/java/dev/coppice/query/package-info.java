/**
 * What was asked. Text becomes what a store looks for in three steps, each of which gives an immutable value:
 *
 * <ol>
 *   <li>{@link dev.coppice.query.QueryParser} makes a {@link dev.coppice.query.Query} tree, with no index at hand.
 *   <li>{@link dev.coppice.query.Rewrites} and {@link dev.coppice.query.SpellingCorrection} make other trees of it,
 *       with the index's {@link dev.coppice.query.Dictionary}.
 *   <li>{@link dev.coppice.query.QueryAnalyzer} splits its words into terms, which gives the {@link
 *       dev.coppice.query.Condition} that a hit meets and the terms that it is scored by.
 * </ol>
 *
 * Internal.
 */
@NullMarked
package dev.coppice.query;

import org.jspecify.annotations.NullMarked;
