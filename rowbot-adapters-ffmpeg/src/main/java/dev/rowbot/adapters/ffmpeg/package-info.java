/** Video by ffmpeg, and pictures and lettering by the JDK. */
@NullMarked
package dev.rowbot.adapters.ffmpeg;

import org.jspecify.annotations.NullMarked;
