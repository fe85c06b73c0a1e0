package dev.rowbot.cli.file;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.adapters.files.LocalDisk;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.file.FileTools;
import jakarta.inject.Singleton;

/** Gives the agent the file tools. */
public final class FileToolsFeature extends Feature {
    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        builder.tools(injector.getInstance(FileTools.class));
    }

    @Provides
    @Singleton
    FileTools fileTools() {
        return FileTools.using(new LocalDisk());
    }
}
