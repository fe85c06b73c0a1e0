package dev.rowbot.cli.run;

/** What a turn does when an approval is needed. */
public enum OnAsk {
    /** Puts the card to the user at the terminal. */
    ASK,
    /** Leaves the turn waiting. */
    EXIT,
    /** Waits for an answer from elsewhere. */
    WAIT,
    /** Records a denial and goes on. */
    DENY
}
