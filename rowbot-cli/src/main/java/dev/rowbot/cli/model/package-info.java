/** Choosing, listing and checking models. */
@NullMarked
package dev.rowbot.cli.model;

import org.jspecify.annotations.NullMarked;
