/** JSON Schema validation, offline. */
@NullMarked
package dev.rowbot.adapters.schema;

import org.jspecify.annotations.NullMarked;
