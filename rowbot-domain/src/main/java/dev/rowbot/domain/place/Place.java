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
    ELSEWHERE;

    /** Whether it holds neither secrets nor anything that rowbot keeps from this conversation. */
    public boolean isOrdinary() {
        return this == WORKSPACE || this == CONVERSATION_FILES || this == PUBLIC || this == ELSEWHERE;
    }
}
