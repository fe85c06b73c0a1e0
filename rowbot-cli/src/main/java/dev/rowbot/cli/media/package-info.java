/** The command's video and picture tools. */
@NullMarked
package dev.rowbot.cli.media;

import org.jspecify.annotations.NullMarked;
