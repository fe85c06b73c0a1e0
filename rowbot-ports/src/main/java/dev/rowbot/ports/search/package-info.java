/** Finding the tools and skills that fit a request. */
@NullMarked
package dev.rowbot.ports.search;

import org.jspecify.annotations.NullMarked;
