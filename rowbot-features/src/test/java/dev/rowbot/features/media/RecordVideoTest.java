package dev.rowbot.features.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rowbot.domain.conversation.Step;
import dev.rowbot.engine.job.Job;
import dev.rowbot.ports.time.Registration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RecordVideoTest extends MediaFixture {
    private static final String START = "{'what':'browser'}";
    private static final String STOP = "{'what':'stop'}";

    private final StagedPage page = new StagedPage();

    /** A browser whose frames the test chooses. */
    private static final class StagedPage implements PageCamera {
        volatile Consumer<Optional<byte[]>> frames;

        @Override
        public byte[] picture(String conversation) {
            return jpeg("blue", "160x90");
        }

        @Override
        public Registration film(String conversation, Consumer<Optional<byte[]>> viewer) {
            frames = viewer;
            viewer.accept(Optional.of(jpeg("red", "160x90")));
            return () -> frames = null;
        }

        static byte[] jpeg(String colour, String size) {
            return Film.ffmpeg("-f lavfi -i color=" + colour + ":" + size + " -frames:v 1 -f mjpeg", "-", "");
        }
    }

    @BeforeEach
    void openAPage() {
        tools().browser(page);
    }

    @Test
    void itFollowsThePageThroughBlankStretchesAndChangesOfSize() {
        byte[] phone = StagedPage.jpeg("lime", "91x161");
        Step asked = call("record_video", START);
        assertThat(page.frames).isNull();
        Path file = fileOf(bot.approve(asked));

        page.frames.accept(Optional.empty());
        awaitGrowth(file);
        await().until(() -> Film.shrunk(file.toString()).story().contains("black"));
        page.frames.accept(Optional.of(phone));
        Film film = Film.of(made(call("record_video", STOP)));

        assertThat(film.story()).containsExactly("red", "black", "green");
        assertThat(List.of(film.width(), film.height())).containsExactly(160, 90);
        assertThat(page.frames).isNull();
    }

    @Test
    void itEndsAfterFiveMinutesUnlessToldOtherwise() {
        Step step = bot.approve(call("record_video", START));
        bot.clock().advance(Duration.ofSeconds(299));
        assertThat(call("record_video", START).output()).contains("recording already");

        bot.clock().advance(Duration.ofSeconds(1));

        assertThat(ended(step).state()).isEqualTo(Job.State.FINISHED);
        Step told = call("record_video", STOP);
        assertThat(told.output()).contains("time limit");
        assertThat(Film.of(made(told)).story()).containsExactly("red");
    }

    @Test
    void theLongestIsFifteenMinutesOfTheBrowserAndTenOfTheScreen() {
        assertThat(call("record_video", "{'what':'browser','seconds':901}").output())
                .contains("from 1 to 900");
        assertThat(call("record_video", "{'what':'screen','seconds':601}").output())
                .contains("from 1 to 600");
        assertThat(call("record_video", STOP).output()).contains("Nothing is being recorded");
    }

    @Test
    void itEndsBeforeItGrowsTooLarge() {
        tools().largestVideo(1_500);

        ended(bot.approve(call("record_video", START)));

        Step told = call("record_video", STOP);
        assertThat(told.output()).contains("too large");
        assertThat(Film.of(made(told)).story()).containsExactly("red");
    }

    @Test
    void theFilePlaysWhileItIsWrittenAndAfterQuitting() throws IOException {
        Path file = fileOf(bot.approve(call("record_video", START)));
        awaitGrowth(file);
        Path asACrashWouldLeaveIt = Files.copy(file, inWorkspace("crashed.mp4"));

        bot.restart();

        assertThat(Film.of(asACrashWouldLeaveIt).story()).containsExactly("red");
        assertThat(Film.of(file).story()).containsExactly("red");
        assertThat(page.frames).isNull();
    }

    @Test
    void deletingTheConversationEndsIt() {
        Path file = fileOf(bot.approve(call("record_video", START)));

        bot.rowbot().conversations().delete("test");

        assertThat(page.frames).isNull();
        assertThat(file.getParent()).doesNotExist();
    }

    @Test
    void lookingAtThePageNeedsNoApproval() {
        assertThat(LookAtImagesTest.colours(call("look_at_images", "{'images':['browser']}")
                        .result()
                        .images()))
                .containsExactly("blue");
    }

    private static Path fileOf(Step started) {
        return Path.of(started.output().substring(started.output().indexOf('/')));
    }

    /** Waits for a second of video, which follows the header. */
    private static void awaitGrowth(Path file) {
        for (int piece = 0; piece < 2; piece++) {
            long before = file.toFile().length();
            await().until(() -> file.toFile().length() > before);
        }
    }
}
