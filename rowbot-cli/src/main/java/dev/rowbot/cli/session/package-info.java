/** The interactive session. */
@NullMarked
package dev.rowbot.cli.session;

import org.jspecify.annotations.NullMarked;
