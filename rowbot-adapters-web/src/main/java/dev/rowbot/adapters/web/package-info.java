/** The web page and its API, for paired devices. */
@NullMarked
package dev.rowbot.adapters.web;

import org.jspecify.annotations.NullMarked;
