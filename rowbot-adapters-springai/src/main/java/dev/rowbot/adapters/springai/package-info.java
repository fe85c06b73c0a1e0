/** Spring AI's tools, agents and models behind the gate. */
@NullMarked
package dev.rowbot.adapters.springai;

import org.jspecify.annotations.NullMarked;
