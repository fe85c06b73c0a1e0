package dev.rowbot.features.code;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.action.Impact;
import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.action.Target;

/** Whether commands in the Developer sandbox reach the network. No approval level changes it. */
public enum SandboxNetwork {
    OFF,
    /** Only a command that is known to use the network gets it, and only from a person. */
    ASK,
    ON;

    static final String IS_OFF = "The Developer sandbox's network is off. Only the user can change that, with "
            + "--sandbox-network ask or on, or the setting sandbox.network.";

    /** Holds an action that is known to use the network to this setting. */
    Action limit(Action action) {
        return switch (this) {
            case OFF -> action.showing(new Part(Part.Kind.WARNING, IS_OFF));
            case ASK ->
                SandboxCommands.adding(
                        Impact.of(Effect.NETWORK, Target.NONE).alwaysAsking("The sandbox's network setting is ask."),
                        action);
            case ON -> action;
        };
    }
}
