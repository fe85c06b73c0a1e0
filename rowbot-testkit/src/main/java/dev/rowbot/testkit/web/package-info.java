/** A network and web sites that never leave this computer. */
@NullMarked
package dev.rowbot.testkit.web;

import org.jspecify.annotations.NullMarked;
