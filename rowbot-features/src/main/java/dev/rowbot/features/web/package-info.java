/** Reading the web, and the one address policy that fetching and the browser share. */
@NullMarked
package dev.rowbot.features.web;

import org.jspecify.annotations.NullMarked;
