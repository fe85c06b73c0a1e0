/** Notes that outlast a conversation. */
@NullMarked
package dev.rowbot.features.knowledge;

import org.jspecify.annotations.NullMarked;
