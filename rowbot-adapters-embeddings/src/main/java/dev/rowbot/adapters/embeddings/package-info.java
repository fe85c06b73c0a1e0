/** A small sentence model that runs on this computer, without the network. */
@NullMarked
package dev.rowbot.adapters.embeddings;

import org.jspecify.annotations.NullMarked;
