/** Where agent profiles are kept. */
@NullMarked
package dev.rowbot.ports.agent;

import org.jspecify.annotations.NullMarked;
