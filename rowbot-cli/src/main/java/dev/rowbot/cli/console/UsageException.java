package dev.rowbot.cli.console;

import dev.rowbot.domain.RowbotException;

/** The command was typed wrongly, and nothing was done. It ends with {@link ExitStatus#USAGE}. */
public final class UsageException extends RowbotException {
    public UsageException(String message) {
        super(message);
    }
}
