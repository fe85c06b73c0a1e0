/** Which folders may bring their own rowbot files. */
@NullMarked
package dev.rowbot.ports.trust;

import org.jspecify.annotations.NullMarked;
