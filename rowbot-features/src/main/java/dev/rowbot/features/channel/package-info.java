/** Conversations, approvals and files in chat apps, written once for all of them. */
@NullMarked
package dev.rowbot.features.channel;

import org.jspecify.annotations.NullMarked;
