package dev.rowbot.cli.run;

import dev.rowbot.domain.conversation.Turn;
import dev.rowbot.engine.Conversation;
import dev.rowbot.ports.time.Registration;

/** How a turn is printed. */
interface Report {
    /** Prints what happens in a conversation and its child agents' from now on. */
    Registration follow(Conversation root);

    /** Prints how the turn stands at the end. */
    void finish(Turn turn);
}
