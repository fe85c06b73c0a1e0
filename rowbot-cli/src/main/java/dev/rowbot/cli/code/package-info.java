/** Code folders: rowbot changes, /diff, /undo and --sandbox. */
@NullMarked
package dev.rowbot.cli.code;

import org.jspecify.annotations.NullMarked;
