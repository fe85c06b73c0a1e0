/** Finding, loading and installing skills. */
@NullMarked
package dev.rowbot.features.skill;

import org.jspecify.annotations.NullMarked;
