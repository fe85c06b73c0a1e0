/** Workflow files and schedules. */
@NullMarked
package dev.rowbot.ports.workflow;

import org.jspecify.annotations.NullMarked;
