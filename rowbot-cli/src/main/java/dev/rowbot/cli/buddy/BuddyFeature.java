package dev.rowbot.cli.buddy;

import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.setting.Setting;
import java.util.List;
import java.util.Map;

/** {@code rowbot buddy}. */
public final class BuddyFeature extends Feature {
    static final Setting<Boolean> NOTIFICATIONS =
            Setting.flag("buddy.notifications", true, "Whether rowbot buddy announces new approvals on the desktop.");

    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("buddy", BuddyCommand.class);
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(NOTIFICATIONS);
    }
}
