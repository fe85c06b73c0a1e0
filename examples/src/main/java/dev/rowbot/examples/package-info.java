/** Small programs that the docs quote and the build runs. */
@NullMarked
package dev.rowbot.examples;

import org.jspecify.annotations.NullMarked;
