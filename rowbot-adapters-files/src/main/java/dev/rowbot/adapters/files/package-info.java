/** This computer's file system. */
@NullMarked
package dev.rowbot.adapters.files;

import org.jspecify.annotations.NullMarked;
