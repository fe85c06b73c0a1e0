/** The file tools' part of the command. */
@NullMarked
package dev.rowbot.cli.file;

import org.jspecify.annotations.NullMarked;
