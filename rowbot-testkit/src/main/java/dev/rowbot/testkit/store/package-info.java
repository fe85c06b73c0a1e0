/** The promises of the store's ports, as tests that any store can extend. */
@NullMarked
package dev.rowbot.testkit.store;

import org.jspecify.annotations.NullMarked;
