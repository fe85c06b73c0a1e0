package dev.rowbot.adapters.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.domain.conversation.Turn;
import dev.rowbot.domain.conversation.TurnStatus;
import dev.rowbot.domain.tool.ToolResult;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.tool.Tool;
import dev.rowbot.ports.store.Lease;
import dev.rowbot.ports.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Measures both stores with a model and a tool that take no time.  */
public final class Throughput {
    private static final int APPENDS = 5_000;
    private static final int CONVERSATIONS = 1_000;
    private static final int THREADS = 8;

    private Throughput() {}

    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createTempDirectory("rowbot-throughput");
        measure("SQLite", folder.resolve("rowbot.db").toString(), folder);
        try (var server = new PostgresServer(true)) {
            measure("PostgreSQL", server.newSchema(), folder);
        }
        PostgresServer.deleteTree(folder);
    }

    private static void measure(String name, String place, Path folder) throws Exception {
        try (Rowbot rowbot = Rowbot.builder()
                .model(new RacingNode.RefundingModel())
                .store(StoreUser.open(place))
                .filesFolder(folder.resolve("files"))
                .tool(Tool.named("refund", RacingNode.Order.class).run((in, call) -> ToolResult.text("Refunded.")))
                .build()) {
            System.out.printf(
                    "%s: %.3f ms an append (median), %.0f approved turns a second%n",
                    name, appendMillis(rowbot.store()), turnsPerSecond(rowbot));
        }
    }

    private static double appendMillis(Store store) {
        store.conversations().open(StoreUser.info("appends"));
        long[] nanos = new long[APPENDS];
        try (Lease lease = store.conversations().lease("appends").orElseThrow()) {
            for (int at = 0; at < APPENDS; at++) {
                long start = System.nanoTime();
                StoreUser.append(lease, at + 1, "x".repeat(1_000));
                nanos[at] = System.nanoTime() - start;
            }
        }
        Arrays.sort(nanos);
        return nanos[APPENDS / 2] / 1e6;
    }

    private static double turnsPerSecond(Rowbot rowbot) throws Exception {
        Callable<Turn> approvedTurn = () -> {
            Turn waiting = rowbot.conversation().send("A");
            return rowbot.approvals()
                    .approve(waiting.waitingApprovals().get(0).id(), "desk")
                    .resume();
        };
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            long start = System.nanoTime();
            for (Future<Turn> turn : threads.invokeAll(Collections.nCopies(CONVERSATIONS, approvedTurn))) {
                assertThat(turn.get().status()).isEqualTo(TurnStatus.DONE);
            }
            return CONVERSATIONS * 1e9 / (System.nanoTime() - start);
        } finally {
            threads.shutdown();
        }
    }
}
