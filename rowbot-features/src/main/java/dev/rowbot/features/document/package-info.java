/** Searching the user's folders and the conversation's files. */
@NullMarked
package dev.rowbot.features.document;

import org.jspecify.annotations.NullMarked;
