/** Local stand-ins for the five chat services, and the contract that their clients keep. */
@NullMarked
package dev.rowbot.testkit.channel;

import org.jspecify.annotations.NullMarked;
