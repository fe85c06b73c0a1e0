package dev.rowbot.cli.model;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.ModelChoice;
import dev.rowbot.cli.setting.Setting;
import java.util.List;
import java.util.Map;

/** The user's models. */
public final class ModelsFeature extends Feature {
    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("models", ModelsCommand.class);
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(UserModels.CONTEXT_WINDOW, UserModels.IDLE_TIMEOUT);
    }

    @Override
    public List<Check> checks(Injector injector) {
        return List.of(ModelCheck.of(injector.getInstance(UserModels.class)));
    }

    @Provides
    ModelChoice choice(Injector injector) {
        return injector.getInstance(UserModels.class);
    }
}
