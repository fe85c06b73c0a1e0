package dev.rowbot.features.code;

/** Whether commands in the Developer sandbox reach the network. No approval level changes it. */
public enum SandboxNetwork {
    OFF,
    /** Only a command that is known to use the network gets it, and only from a person. */
    ASK,
    ON
}
