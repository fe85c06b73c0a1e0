/** The user's document folders and saved notes. */
@NullMarked
package dev.rowbot.cli.document;

import org.jspecify.annotations.NullMarked;
