package dev.rowbot.domain;

/** A fault that the user can act on. The message names the cause and the next step, and is shown as it stands. */
public class RowbotException extends RuntimeException {
    public RowbotException(String message) {
        super(message);
    }

    public RowbotException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Never null. */
    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    /** Any fault in words for the user: the message of one of these, and the type too of an unexpected one. */
    public static String describe(Throwable fault) {
        return fault instanceof RowbotException plain ? plain.getMessage() : fault.toString();
    }
}
