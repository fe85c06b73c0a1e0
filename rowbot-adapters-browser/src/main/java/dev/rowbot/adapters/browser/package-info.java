/** Chromium, driven by Playwright behind a proxy that asks about every connection. */
@NullMarked
package dev.rowbot.adapters.browser;

import org.jspecify.annotations.NullMarked;
