/** The web, the browser and local addresses. */
@NullMarked
package dev.rowbot.cli.browser;

import org.jspecify.annotations.NullMarked;
