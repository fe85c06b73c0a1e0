/** Every decision of the gate, read from the conversations' logs. */
@NullMarked
package dev.rowbot.features.audit;

import org.jspecify.annotations.NullMarked;
