/** {@code rowbot buddy}: a small live pane of what works and what waits. */
@NullMarked
package dev.rowbot.cli.buddy;

import org.jspecify.annotations.NullMarked;
