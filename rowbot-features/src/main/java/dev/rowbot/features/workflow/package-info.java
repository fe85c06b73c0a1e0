/** Runs saved workflows, by hand and on their schedules. */
@NullMarked
package dev.rowbot.features.workflow;

import org.jspecify.annotations.NullMarked;
