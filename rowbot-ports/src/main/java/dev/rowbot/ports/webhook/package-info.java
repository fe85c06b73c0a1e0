/** Requests that outside services send to rowbot. */
@NullMarked
package dev.rowbot.ports.webhook;

import org.jspecify.annotations.NullMarked;
