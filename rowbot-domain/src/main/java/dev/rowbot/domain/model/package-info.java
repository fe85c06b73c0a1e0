/** What is sent to a model and what comes back, in no provider's format. */
@NullMarked
package dev.rowbot.domain.model;

import org.jspecify.annotations.NullMarked;
