/** Agent profiles, child agents, and what an agent knows of itself. */
@NullMarked
package dev.rowbot.features.agent;

import org.jspecify.annotations.NullMarked;
