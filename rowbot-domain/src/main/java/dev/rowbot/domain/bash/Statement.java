package dev.rowbot.domain.bash;

/** Something that bash runs. */
public interface Statement {
    /** Text that was not understood, so that nothing can be promised about it. */
    record Unclear(String why) implements Statement {}
}
