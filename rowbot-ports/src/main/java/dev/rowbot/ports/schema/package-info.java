/** Checking JSON against a JSON Schema. */
@NullMarked
package dev.rowbot.ports.schema;

import org.jspecify.annotations.NullMarked;
