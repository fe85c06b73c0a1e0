/** Where apps are declared, and how they are reached. */
@NullMarked
package dev.rowbot.ports.app;

import org.jspecify.annotations.NullMarked;
