/** Sends the owner files, on their devices or in a chat app. */
@NullMarked
package dev.rowbot.features.delivery;

import org.jspecify.annotations.NullMarked;
