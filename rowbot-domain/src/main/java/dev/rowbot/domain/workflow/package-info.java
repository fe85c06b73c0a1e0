/** What a saved workflow says: its steps, their texts and its schedule. */
@NullMarked
package dev.rowbot.domain.workflow;

import org.jspecify.annotations.NullMarked;
