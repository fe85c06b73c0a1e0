/** Reading documents, and searching what they say. */
@NullMarked
package dev.rowbot.ports.document;

import org.jspecify.annotations.NullMarked;
