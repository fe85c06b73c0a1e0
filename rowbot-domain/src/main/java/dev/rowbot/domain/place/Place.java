package dev.rowbot.domain.place;

/** Where a path lies, as far as approvals are concerned. */
public enum Place {
    WORKSPACE,
    CONVERSATION_FILES,
    /** System folders and dependency caches. */
    PUBLIC,
    SECRET,
    DATA_FOLDER,
    /** Another conversation's files. */
    OTHER_CONVERSATION,
    ELSEWHERE
}
