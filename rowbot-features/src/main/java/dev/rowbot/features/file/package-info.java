/** Reading, changing, listing and searching files. */
@NullMarked
package dev.rowbot.features.file;

import org.jspecify.annotations.NullMarked;
