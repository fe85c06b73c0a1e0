/** Work that outlives a reply: background processes, video edits and recordings. */
@NullMarked
package dev.rowbot.engine.job;

import org.jspecify.annotations.NullMarked;
