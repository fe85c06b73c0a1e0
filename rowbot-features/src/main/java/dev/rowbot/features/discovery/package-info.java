/** One catalog of every external tool, which the model searches instead of being sent. */
@NullMarked
package dev.rowbot.features.discovery;

import org.jspecify.annotations.NullMarked;
