/** Cron schedules. */
@NullMarked
package dev.rowbot.adapters.cron;

import org.jspecify.annotations.NullMarked;
