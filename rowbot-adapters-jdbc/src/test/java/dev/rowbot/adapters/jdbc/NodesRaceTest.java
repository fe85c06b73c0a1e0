package dev.rowbot.adapters.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rowbot.domain.approval.Answer;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.domain.conversation.StepStatus;
import dev.rowbot.domain.conversation.TurnStatus;
import dev.rowbot.engine.Rowbot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Three processes race through the same conversations while they, and the database, are killed. */
@ExtendWith(PostgresServer.Shared.class)
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class NodesRaceTest {
    /** {@code ROWBOT_RACE=full} runs it at full size, with PostgreSQL's fsync on. */
    static final boolean FULL = "full".equals(System.getenv("ROWBOT_RACE"));

    private static final int COUNT = FULL ? 1_000 : 40;

    private interface Mishap {
        void happen() throws IOException;
    }

    @TempDir
    Path folder;

    private final Map<String, OtherProcess> nodes = new HashMap<>();
    private String place;

    @AfterEach
    void endNodes() {
        nodes.values().forEach(OtherProcess::close);
    }

    @Test
    void onPostgresNoApprovalIsLostAndNoActionRunsTwice(PostgresServer server) throws Exception {
        place = server.newSchema();

        race("PostgreSQL", () -> replace("first"), server::crash, () -> replace("second"));
    }

    @Test
    void onSqliteNoApprovalIsLostAndNoActionRunsTwice() throws IOException {
        place = folder.resolve("rowbot.db").toString();

        race("SQLite", () -> replace("first"), () -> replace("second"));
    }

    private void replace(String node) throws IOException {
        Optional.ofNullable(nodes.get(node)).ifPresent(OtherProcess::close);
        nodes.put(node, new OtherProcess(RacingNode.class, place, folder.toString(), node, String.valueOf(COUNT)));
    }

    private void race(String database, Mishap... mishaps) throws IOException {
        Path answers = Files.createFile(folder.resolve("answers"));
        Path refunds = Files.createFile(folder.resolve("refunds"));
        long start = System.nanoTime();
        for (String node : List.of("first", "second", "denier")) {
            replace(node);
        }
        for (int at = 0; at < mishaps.length; at++) {
            int due = COUNT * (at + 1) / (mishaps.length + 2);
            waitUntil(Duration.ofMillis(10), () -> Files.readAllLines(answers).size() >= due);
            mishaps[at].happen();
        }
        try (Rowbot rowbot = Rowbot.builder()
                .store(StoreUser.open(place))
                .filesFolder(folder.resolve("files"))
                .build()) {
            waitUntil(
                    Duration.ofMillis(250),
                    () -> rowbot.conversations().list().stream()
                                    .filter(summary -> summary.status() == TurnStatus.DONE)
                                    .count()
                            == COUNT);
            double seconds = (System.nanoTime() - start) / 1e9;

            Map<StepStatus, Long> outcomes = checked(rowbot, Files.readAllLines(refunds), Files.readAllLines(answers));
            System.out.printf("%s: %d conversations in %.1f s, %s%n", database, COUNT, seconds, outcomes);
        }
    }

    private static Map<StepStatus, Long> checked(Rowbot rowbot, List<String> refunds, List<String> firstAnswers) {
        assertThat(refunds).doesNotHaveDuplicates();
        assertThat(rowbot.approvals().waiting()).isEmpty();
        for (String line : firstAnswers) {
            String[] cardAndNode = line.split(" ", 2);
            assertThat(rowbot.approvals().answerTo(cardAndNode[0]).map(Answer::by))
                    .contains(cardAndNode[1]);
        }
        Map<StepStatus, Long> outcomes = new TreeMap<>();
        for (int number = 0; number < COUNT; number++) {
            String order = "order-" + number;
            List<Step> steps = rowbot.conversations().require(order).steps();
            assertThat(steps).as(order).hasSize(1);
            StepStatus status = steps.get(0).status();
            boolean approved = rowbot.approvals()
                    .answerTo(steps.get(0).approval().id())
                    .orElseThrow()
                    .approves();
            // Only a call that was cut off while it ran may have gone either way.
            if (!approved || status != StepStatus.UNKNOWN) {
                assertThat(status).as(order).isEqualTo(approved ? StepStatus.DONE : StepStatus.SKIPPED);
                assertThat(refunds.contains(order)).as(order).isEqualTo(approved);
            }
            outcomes.merge(status, 1L, Long::sum);
        }
        return outcomes;
    }

    private static void waitUntil(Duration interval, Callable<Boolean> condition) {
        await().pollInterval(interval).atMost(Duration.ofMinutes(8)).until(condition);
    }
}
