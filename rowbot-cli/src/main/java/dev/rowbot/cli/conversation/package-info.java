/** The commands that look after stored conversations and their approvals. */
@NullMarked
package dev.rowbot.cli.conversation;

import org.jspecify.annotations.NullMarked;
