/** The public API: the gate, the turn loop and conversations. */
@NullMarked
package dev.rowbot.engine;

import org.jspecify.annotations.NullMarked;
