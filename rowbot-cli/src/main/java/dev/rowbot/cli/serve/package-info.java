/** The web page, its paired devices, and the services that run beside it. */
@NullMarked
package dev.rowbot.cli.serve;

import org.jspecify.annotations.NullMarked;
