/** Fakes and a JUnit extension, for testing tools and policies offline. */
@NullMarked
package dev.rowbot.testkit;

import org.jspecify.annotations.NullMarked;
