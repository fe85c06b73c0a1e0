/** Apps, plugins and the gateway. */
@NullMarked
package dev.rowbot.cli.app;

import org.jspecify.annotations.NullMarked;
