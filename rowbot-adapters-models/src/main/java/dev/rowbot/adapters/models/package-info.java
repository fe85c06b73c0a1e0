/** Clients for language models. Start at {@link dev.rowbot.adapters.models.Providers}, or at one provider's class. */
@NullMarked
package dev.rowbot.adapters.models;

import org.jspecify.annotations.NullMarked;
