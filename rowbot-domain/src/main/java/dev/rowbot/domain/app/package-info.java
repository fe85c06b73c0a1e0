/** What an app's tools do, and what the access chosen for the app makes of that. */
@NullMarked
package dev.rowbot.domain.app;

import org.jspecify.annotations.NullMarked;
