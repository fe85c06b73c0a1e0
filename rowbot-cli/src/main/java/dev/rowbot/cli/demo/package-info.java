/** A tour that needs no model. */
@NullMarked
package dev.rowbot.cli.demo;

import org.jspecify.annotations.NullMarked;
