/** Managing Custom Tools. */
@NullMarked
package dev.rowbot.cli.custom;

import org.jspecify.annotations.NullMarked;
