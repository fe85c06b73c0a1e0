package dev.rowbot.domain.workflow;

/**
 * When a workflow runs by itself.
 *
 * @param cron five fields, or a name such as {@code @daily}
 * @param zone the id of the time zone whose clock it follows
 */
public record Schedule(String cron, String zone) {
    @Override
    public String toString() {
        return cron + " (" + zone + ")";
    }
}
