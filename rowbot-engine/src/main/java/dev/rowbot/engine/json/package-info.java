/** JSON as the engine and tools need it, with no library type in a signature. */
@NullMarked
package dev.rowbot.engine.json;

import org.jspecify.annotations.NullMarked;
