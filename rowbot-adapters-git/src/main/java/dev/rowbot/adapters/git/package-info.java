/** Snapshots and copies of git work trees on this computer, and pull requests through gh. */
@NullMarked
package dev.rowbot.adapters.git;

import org.jspecify.annotations.NullMarked;
