/** The user's apps and skills for another program's agent, behind the gate. */
@NullMarked
package dev.rowbot.features.gateway;

import org.jspecify.annotations.NullMarked;
