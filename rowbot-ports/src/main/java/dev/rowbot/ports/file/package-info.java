/** The file system. */
@NullMarked
package dev.rowbot.ports.file;

import org.jspecify.annotations.NullMarked;
