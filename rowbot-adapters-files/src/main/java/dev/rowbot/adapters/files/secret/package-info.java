/** Keeps keys in the system keyring, or in a file where there is none. */
@NullMarked
package dev.rowbot.adapters.files.secret;

import org.jspecify.annotations.NullMarked;
