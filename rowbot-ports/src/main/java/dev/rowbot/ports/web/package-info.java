/** The network, web pages and web search. */
@NullMarked
package dev.rowbot.ports.web;

import org.jspecify.annotations.NullMarked;
