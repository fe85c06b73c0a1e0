/** Editing, recording and looking at video and pictures. */
@NullMarked
package dev.rowbot.features.media;

import org.jspecify.annotations.NullMarked;
