package dev.rowbot.adapters.ffmpeg;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.ports.media.Capture;
import dev.rowbot.ports.media.Imaging;
import dev.rowbot.ports.media.Installer;
import dev.rowbot.ports.media.Media;
import dev.rowbot.ports.media.Videos;
import dev.rowbot.ports.process.Processes;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The ffmpeg on the {@code PATH}, or else one that is downloaded. It needs neither ffprobe nor any optional filter. */
public final class Ffmpeg implements Media {
    /** Prepares a connection, such as one through a proxy. */
    @FunctionalInterface
    public interface Connector {
        HttpURLConnection open(URI address) throws IOException;
    }

    private final Processes processes;
    private final Path folder;
    private final Findings findings = new Findings();
    private Supplier<FfmpegBuild> build =
            () -> FfmpegBuild.forPlatform(System.getProperty("os.name"), System.getProperty("os.arch"));
    private Connector connector = address -> (HttpURLConnection) address.toURL().openConnection();
    private @Nullable String camera;

    /** A download is kept in {@code folder}. Set it up before its first use. */
    public Ffmpeg(Processes processes, Path folder) {
        this.processes = processes;
        this.folder = folder.toAbsolutePath();
    }

    /** Downloads another build than the one for this computer, or that one from a mirror. */
    public Ffmpeg downloading(FfmpegBuild other) {
        build = () -> other;
        return this;
    }

    public Ffmpeg connectingBy(Connector connector) {
        this.connector = connector;
        return this;
    }

    /** Names the camera: a device on Linux, a number or name on macOS, a name on Windows. */
    public Ffmpeg camera(String device) {
        camera = device;
        return this;
    }

    @Override
    public Installer installer() {
        return new WheelInstaller(processes, folder, build, connector);
    }

    @Override
    public Videos videos() {
        return new FfmpegVideos(program(), findings);
    }

    @Override
    public Capture capture() {
        return new FfmpegCapture(
                program(), new Devices(System.getProperty("os.name"), processes.environment(), camera));
    }

    @Override
    public Imaging imaging() {
        return new JdkImaging();
    }

    private Program program() {
        return new Program(
                processes, installer().installed().orElseThrow(() -> new RowbotException("ffmpeg is not installed.")));
    }
}
