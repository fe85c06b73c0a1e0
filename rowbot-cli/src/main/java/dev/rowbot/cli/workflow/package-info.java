/** {@code rowbot workflows}, and the schedules that {@code serve} runs. */
@NullMarked
package dev.rowbot.cli.workflow;

import org.jspecify.annotations.NullMarked;
