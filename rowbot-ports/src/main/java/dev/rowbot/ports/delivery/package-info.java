/** Sending text and files to the owner's chat apps. */
@NullMarked
package dev.rowbot.ports.delivery;

import org.jspecify.annotations.NullMarked;
