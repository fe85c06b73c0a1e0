package dev.rowbot.cli.media;

import com.google.common.base.Suppliers;
import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.adapters.ffmpeg.Ffmpeg;
import dev.rowbot.adapters.files.LocalDisk;
import dev.rowbot.adapters.models.ProxyRoute;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.ModelChoice;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.cli.setting.Settings;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.code.CodeTools;
import dev.rowbot.features.media.MediaTools;
import dev.rowbot.features.media.PageCamera;
import dev.rowbot.ports.media.Installer;
import dev.rowbot.ports.media.Media;
import dev.rowbot.ports.process.Processes;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The tools that edit videos, record, and look at pictures. */
public final class MediaFeature extends Feature {
    private static final Setting<Duration> BACKGROUND_AFTER = Setting.duration(
            "video.background-after", "20s", "How long a video edit may run before it moves to the background.");
    private static final Setting<Optional<String>> VISION_MODEL = Setting.optional(
            "vision.model",
            "A model that looks at pictures in place of the conversation's, as provider:name.",
            ModelChoice::wellFormed);
    private static final Setting<Optional<String>> CAMERA = Setting.text(
            "vision.camera",
            "The camera: a device on Linux, a number on macOS, a name on Windows. Default: the first.");

    @Override
    public List<Setting<?>> settings() {
        return List.of(BACKGROUND_AFTER, VISION_MODEL, CAMERA);
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        Settings settings = injector.getInstance(Settings.class);
        MediaTools tools = MediaTools.using(injector.getInstance(Media.class), new LocalDisk())
                .backgroundAfter(settings.get(BACKGROUND_AFTER))
                .browser(injector.getInstance(PageCamera.class))
                .savingTo(injector.getInstance(CodeTools.class));
        settings.get(VISION_MODEL)
                .ifPresent(name -> tools.vision(Suppliers.memoize(
                        () -> injector.getInstance(ModelChoice.class).named(name))));
        builder.tools(tools);
    }

    @Override
    public String status(Conversation conversation, Injector injector) {
        return injector.getInstance(Rowbot.class)
                .toolset(MediaTools.class)
                .flatMap(tools -> tools.recording(conversation.id()))
                .map(line -> line + " (/ps stops it)")
                .orElse("");
    }

    @Override
    public List<Check> checks(Injector injector) {
        Installer installer = injector.getInstance(Media.class).installer();
        try {
            return List.of(Check.ok(
                    "ffmpeg",
                    installer
                            .installed()
                            .map(Path::toString)
                            .orElseGet(() -> "Not installed. When it is needed, rowbot asks to download it from "
                                    + installer.download().address().getHost() + ".")));
        } catch (RowbotException noDownload) {
            return List.of(Check.warning("ffmpeg", noDownload.getMessage()));
        }
    }

    @Provides
    @Singleton
    Media media(Processes processes, Folders folders, Settings settings, Invocation invocation) {
        var ffmpeg = new Ffmpeg(processes, folders.data().resolve("cache").resolve("ffmpeg"))
                .connectingBy(address -> ProxyRoute.open(address, invocation.environment()));
        settings.get(CAMERA).ifPresent(ffmpeg::camera);
        return ffmpeg;
    }
}
