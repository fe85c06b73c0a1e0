/** Chat apps: what each can do, and the messages that go in and out. */
@NullMarked
package dev.rowbot.ports.channel;

import org.jspecify.annotations.NullMarked;
