package dev.rowbot.features.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.engine.job.Job;
import dev.rowbot.ports.process.Processes;
import dev.rowbot.ports.time.StopSignal;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LongEditTest extends MediaFixture {
    private static final String SHORT = "{'clips':[{'file':'light.mp4'}]}";
    // Five hours of result, which no test waits for.
    private static final String ENDLESS = "{'clips':[{'file':'slides.mp4','speed':0.1}]}";

    private final StopSignal moved = new StopSignal();

    /** No edit begins before it is in the background, however quick it would be. */
    @Override
    Processes processes() {
        Processes real = super.processes();
        return (Processes) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Processes.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("start")) {
                        moved.await(Duration.ofMinutes(1));
                    }
                    return method.invoke(real, arguments);
                });
    }

    @BeforeEach
    void moveAtOnce() {
        tools().backgroundAfter(Duration.ofSeconds(1));
    }

    @Test
    void aLongEditCarriesOnAndItsJobListsTheVideo() {
        Step step = whileTimePasses(SHORT);

        assertThat(step.result().parts()).extracting(Part::kind).contains(Part.Kind.JOB);
        Job job = ended(step);
        assertThat(job.state()).isEqualTo(Job.State.FINISHED);
        assertThat(Film.of(job.ending().files().get(0)).story()).containsExactly("red", "green", "blue");
    }

    @Test
    void whereEditsAreAwaitedTheStepHasTheVideo() {
        tools().awaitLongEdits(true);

        assertThat(made(whileTimePasses(SHORT))).exists();
    }

    @Test
    void stoppingSavesNothingAndEndsFfmpeg() {
        Job job = underWay();

        bot.rowbot().processes().stop(job.id(), "the user");

        assertThat(job.progress()).endsWith("% made");
        assertThat(job.process().find()).isEmpty();
        assertThat(files()).isEmptyDirectory();
    }

    @Test
    void quittingEndsIt() {
        Job job = underWay();

        bot.restart();

        assertThat(job.process().find()).isEmpty();
        assertThat(files()).isEmptyDirectory();
    }

    @Test
    void deletingItsConversationEndsIt() {
        Job job = underWay();
        Path files = files();

        bot.rowbot().conversations().delete("test");

        assertThat(job.process().find()).isEmpty();
        assertThat(files).doesNotExist();
    }

    private Job underWay() {
        Film.make(inWorkspace("slides.mp4"), "color=red:64x36:1:d=1800", "-preset ultrafast");
        Step step = whileTimePasses(ENDLESS);
        await().until(() -> !job(step).progress().isEmpty());
        return job(step);
    }

    private Step whileTimePasses(String edit) {
        bot.conversation();
        CompletableFuture<Step> step =
                CompletableFuture.supplyAsync(() -> call("edit_video", edit), task -> new Thread(task).start());
        await().pollInterval(Duration.ofMillis(5)).until(() -> {
            bot.clock().advance(Duration.ofSeconds(1));
            return bot.rowbot().processes().list().stream().anyMatch(Job::background);
        });
        moved.stop();
        return step.join();
    }
}
