/** Editing and recording video, and preparing pictures for a model. */
@NullMarked
package dev.rowbot.ports.media;

import org.jspecify.annotations.NullMarked;
