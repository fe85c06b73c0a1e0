package dev.rowbot.cli.run;

import com.google.inject.Injector;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.ports.schema.SchemaValidator;
import java.util.Map;

/** {@code rowbot run} and {@code rowbot resume}. */
public final class RunFeature extends Feature {
    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("run", RunCommand.class, "resume", ResumeCommand.class);
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        builder.schemas(injector.getInstance(SchemaValidator.class));
    }
}
