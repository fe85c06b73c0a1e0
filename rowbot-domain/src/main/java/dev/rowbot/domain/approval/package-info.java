/** Approval levels, the decision, and what a person or the reviewer answers. */
@NullMarked
package dev.rowbot.domain.approval;

import org.jspecify.annotations.NullMarked;
