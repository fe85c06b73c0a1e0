/** What the bridges to other agent frameworks share. */
@NullMarked
package dev.rowbot.engine.bridge;

import org.jspecify.annotations.NullMarked;
