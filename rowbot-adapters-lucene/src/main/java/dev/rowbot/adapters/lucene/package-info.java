/** Ranking and document search, on Lucene. */
@NullMarked
package dev.rowbot.adapters.lucene;

import org.jspecify.annotations.NullMarked;
