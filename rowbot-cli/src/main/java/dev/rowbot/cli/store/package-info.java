/** Where conversations are kept, and the commands that read or move all of it. */
@NullMarked
package dev.rowbot.cli.store;

import org.jspecify.annotations.NullMarked;
