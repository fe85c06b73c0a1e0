/** A model server on loopback that plays a script. */
@NullMarked
package dev.rowbot.testkit.model;

import org.jspecify.annotations.NullMarked;
