/** Errors that every part of rowbot shares. */
@NullMarked
package dev.rowbot.domain;

import org.jspecify.annotations.NullMarked;
