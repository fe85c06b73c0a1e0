/** Chat apps: setting them up, pairing, and running them in the server. */
@NullMarked
package dev.rowbot.cli.channel;

import org.jspecify.annotations.NullMarked;
