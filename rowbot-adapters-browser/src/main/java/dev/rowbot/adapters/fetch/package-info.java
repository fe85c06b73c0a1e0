/** Fetching pages without a browser, and the web search services. */
@NullMarked
package dev.rowbot.adapters.fetch;

import org.jspecify.annotations.NullMarked;
