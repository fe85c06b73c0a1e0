/** How to write a tool, and a set of them. */
@NullMarked
package dev.rowbot.engine.tool;

import org.jspecify.annotations.NullMarked;
