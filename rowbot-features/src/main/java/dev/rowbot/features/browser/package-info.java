/** Browsing, screenshots and designs. */
@NullMarked
package dev.rowbot.features.browser;

import org.jspecify.annotations.NullMarked;
