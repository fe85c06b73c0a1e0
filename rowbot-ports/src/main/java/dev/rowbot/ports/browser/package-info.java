/** rowbot's own browser. */
@NullMarked
package dev.rowbot.ports.browser;

import org.jspecify.annotations.NullMarked;
