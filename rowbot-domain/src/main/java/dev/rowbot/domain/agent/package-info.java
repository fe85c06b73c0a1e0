/** What an agent may do and spend. */
@NullMarked
package dev.rowbot.domain.agent;

import org.jspecify.annotations.NullMarked;
