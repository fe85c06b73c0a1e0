/** How conversations, steps and cards look as lines of styled text. Nothing here reads or writes a terminal. */
@NullMarked
package dev.rowbot.cli.view;

import org.jspecify.annotations.NullMarked;
