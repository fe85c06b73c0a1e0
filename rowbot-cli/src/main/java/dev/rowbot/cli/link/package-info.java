/** A step of the launcher's build, which does once the linking that Java would do at every start. */
@NullMarked
package dev.rowbot.cli.link;

import org.jspecify.annotations.NullMarked;
