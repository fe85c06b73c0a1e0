/** Where conversations and approvals are kept. */
@NullMarked
package dev.rowbot.ports.store;

import org.jspecify.annotations.NullMarked;
