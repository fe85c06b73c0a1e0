/** Where rowbot keeps things, and the user's settings. */
@NullMarked
package dev.rowbot.cli.setting;

import org.jspecify.annotations.NullMarked;
