/** Time, and stopping work early. */
@NullMarked
package dev.rowbot.ports.time;

import org.jspecify.annotations.NullMarked;
