/** Parsing bash with tree-sitter. */
@NullMarked
package dev.rowbot.adapters.bash;

import org.jspecify.annotations.NullMarked;
