/** Custom Tools: named commands over a folder, and the tool with which the agent builds them. */
@NullMarked
package dev.rowbot.features.custom;

import org.jspecify.annotations.NullMarked;
