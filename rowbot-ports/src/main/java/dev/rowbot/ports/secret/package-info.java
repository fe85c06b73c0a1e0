/** Where keys and tokens are kept. */
@NullMarked
package dev.rowbot.ports.secret;

import org.jspecify.annotations.NullMarked;
