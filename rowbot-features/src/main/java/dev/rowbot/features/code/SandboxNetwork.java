package dev.rowbot.features.code;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.action.Impact;
import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.action.Target;
import dev.rowbot.engine.tool.ToolContext;

/** Whether commands in the Developer sandbox reach the network. No approval level changes it. */
public enum SandboxNetwork {
    OFF,
    /** Only a command that is known to use the network gets it, and only from a person. */
    ASK,
    ON;

    static String howToTurnOn(ToolContext context) {
        return "The Developer sandbox's network is off, for pushes and pull requests too. Only the user can change that, "
                + "by going on with: rowbot --conversation " + context.root() + " --sandbox --sandbox-network ask "
                + "(for new conversations: rowbot config set sandbox.network ask).";
    }

    /** Holds an action that is known to use the network to this setting. */
    Action limit(Action action, ToolContext context) {
        return switch (this) {
            case OFF -> action.showing(Part.warning(howToTurnOn(context)));
            case ASK ->
                action.adding(
                        Impact.of(Effect.NETWORK, Target.NONE).alwaysAsking("The sandbox's network setting is ask."));
            case ON -> action;
        };
    }
}
