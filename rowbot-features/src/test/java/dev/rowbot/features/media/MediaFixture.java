package dev.rowbot.features.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rowbot.adapters.ffmpeg.Ffmpeg;
import dev.rowbot.adapters.files.LocalDisk;
import dev.rowbot.adapters.shell.LocalProcesses;
import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.domain.conversation.StepStatus;
import dev.rowbot.engine.job.Job;
import dev.rowbot.ports.process.Processes;
import dev.rowbot.testkit.RowbotExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The media tools on the real ffmpeg, behind the real gate. */
abstract class MediaFixture {
    @TempDir
    static Path shared;

    @RegisterExtension
    final RowbotExtension bot = RowbotExtension.at(ApprovalLevel.ASK).configured(builder -> builder.tools(tools()));

    private MediaTools tools;

    @BeforeAll
    static void makeFootage() {
        Film.trafficLight(shared.resolve("light.mp4"));
    }

    @BeforeEach
    void copyFootage() throws IOException {
        Files.copy(shared.resolve("light.mp4"), bot.workspace().resolve("light.mp4"));
    }

    Processes processes() {
        return new LocalProcesses();
    }

    /** A download that a test reaches by mistake fails without connecting. */
    Ffmpeg ffmpeg() {
        return new Ffmpeg(processes(), bot.dataFolder().resolve("cache")).connectingBy(address -> {
            throw new IOException("this test has no network");
        });
    }

    final MediaTools tools() {
        if (tools == null) {
            tools = MediaTools.using(ffmpeg(), new LocalDisk());
        }
        return tools;
    }

    /** Takes JSON with single quotes. */
    final Step call(String tool, String arguments) {
        return bot.call(tool, arguments.replace('\'', '"'));
    }

    final Path made(Step step) {
        assertThat(step.status()).as(step.output()).isEqualTo(StepStatus.DONE);
        return Path.of(step.result().files().get(0));
    }

    final Film edit(String arguments) {
        return Film.of(made(call("edit_video", arguments)));
    }

    final Path inWorkspace(String name) {
        return bot.workspace().resolve(name);
    }

    final Path files() {
        return bot.conversation().context().files();
    }

    final Job job(Step step) {
        return bot.rowbot().processes().require((String) step.result().facts().get("process"));
    }

    final Job ended(Step step) {
        await().until(() -> !job(step).isRunning());
        return job(step);
    }
}
