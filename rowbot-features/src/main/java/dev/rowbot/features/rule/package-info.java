/** The user's allow, ask and deny rules, and trust in a folder's own rowbot files. */
@NullMarked
package dev.rowbot.features.rule;

import org.jspecify.annotations.NullMarked;
