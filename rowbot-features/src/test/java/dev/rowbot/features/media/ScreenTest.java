package dev.rowbot.features.media;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.adapters.ffmpeg.Ffmpeg;
import dev.rowbot.adapters.shell.LocalProcesses;
import dev.rowbot.domain.action.Impact;
import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.approval.Clearance;
import dev.rowbot.domain.approval.Rule;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.domain.conversation.StepStatus;
import dev.rowbot.ports.process.Processes;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The screen is a white one that this test starts, and the camera a device that does not exist. */
class ScreenTest extends MediaFixture {
    private static final String LOOK = "{'images':['screen']}";
    private static final String RECORD = "{'what':'screen'}";

    private VirtualScreen screen;
    private LocalProcesses processes;

    private record MatchesAll(Kind kind, String text) implements Rule {
        @Override
        public boolean matches(String tool, Impact impact) {
            return true;
        }
    }

    @BeforeEach
    void startAScreen() throws IOException {
        screen = VirtualScreen.of(321, 241);
        processes = screen.processes();
    }

    @AfterEach
    void endTheScreen() {
        screen.close();
    }

    @Override
    Processes processes() {
        return processes;
    }

    @Override
    Ffmpeg ffmpeg() {
        return super.ffmpeg().camera(bot.home().resolve("no-camera").toString());
    }

    @Test
    void eachLookAsksWhateverTheRulesAndEarlierAnswers() {
        bot.configured(builder -> builder.rules(workspace -> List.of(new MatchesAll(Rule.Kind.ALLOW, "everything"))));

        Step seen = bot.approve(call("look_at_images", LOOK));

        assertThat(LookAtImagesTest.colours(seen.result().images())).containsExactly("white");
        assertThat(made(seen)).exists();
        assertThat(bot.approve(call("look_at_images", "{'images':['camera']}")).output())
                .contains("The camera gave no picture");
        assertThat(call("look_at_images", LOOK).approval().action().title()).isEqualTo("Look at your screen?");
    }

    @Test
    void underAutoTheReviewerJudgesEachLook() {
        bot.conversation().level(ApprovalLevel.AUTO);
        bot.reviewer().approves("The user asked for a look.");
        bot.model().says("Noted.");
        bot.send("Look at my screen");

        assertThat(call("look_at_images", LOOK).clearance().kind()).isEqualTo(Clearance.Kind.REVIEWER);
        bot.reviewer().asks("Once was enough.");
        assertThat(call("look_at_images", LOOK).status()).isEqualTo(StepStatus.WAITING);
    }

    @Test
    void theScreenIsNeverSlippedInAmongOtherPictures() {
        assertThat(call("look_at_images", "{'images':['light.mp4','screen']}").output())
                .contains("alone");
    }

    @Test
    void handsOffLooksAndBlockRefuses() {
        bot.conversation().level(ApprovalLevel.BLOCK);
        assertThat(call("look_at_images", LOOK).status()).isEqualTo(StepStatus.REFUSED);
        assertThat(call("record_video", RECORD).status()).isEqualTo(StepStatus.REFUSED);
        assertThat(files()).isEmptyDirectory();

        bot.conversation().level(ApprovalLevel.HANDS_OFF);
        assertThat(call("look_at_images", LOOK).result().images()).hasSize(1);
    }

    @Test
    void aRecordingAsksFirstAndStopsWithoutAsking() {
        bot.approve(call("record_video", RECORD));
        bot.clock().advance(Duration.ofSeconds(42));
        assertThat(tools().recording("test")).contains("Recording the screen · 0:42");

        Film film = Film.of(made(call("record_video", "{'what':'stop'}")));

        assertThat(film.facts()).containsEntry("0_codec_name", "h264").containsEntry("0_pix_fmt", "yuv420p");
        assertThat(film.story()).containsExactly("white");
        assertThat(tools().recording("test")).isEmpty();
    }

    @Test
    void ifTheScreenGoesAwayWhatWasRecordedIsKept() {
        Step step = bot.approve(call("record_video", RECORD));

        screen.close();

        assertThat(Film.of(ended(step).ending().files().get(0)).story()).startsWith("white");
    }

    @Test
    void withoutADesktopItSaysSo() {
        processes = new LocalProcesses(Map.of("PATH", System.getenv("PATH")));

        assertThat(bot.approve(call("record_video", RECORD)).output()).contains("only on an X11 desktop");
        assertThat(files()).isEmptyDirectory();
    }
}
