/** Clients for Telegram, Slack, Discord, WhatsApp and SMS. */
@NullMarked
package dev.rowbot.adapters.channels;

import org.jspecify.annotations.NullMarked;
