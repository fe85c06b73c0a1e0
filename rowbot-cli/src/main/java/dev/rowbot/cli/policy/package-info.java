/** The command policy, the user's rules and trusted folders on the command line. */
@NullMarked
package dev.rowbot.cli.policy;

import org.jspecify.annotations.NullMarked;
