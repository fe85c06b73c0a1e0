/** Work in a git work tree: its cards, checks, undo, the Developer sandbox, worktrees and pull requests. */
@NullMarked
package dev.rowbot.features.code;

import org.jspecify.annotations.NullMarked;
