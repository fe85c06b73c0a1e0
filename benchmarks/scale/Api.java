import com.sun.management.OperatingSystemMXBean;
import dev.rowbot.adapters.files.LocalDisk;
import dev.rowbot.adapters.jdbc.JdbcStore;
import dev.rowbot.domain.agent.Budget;
import dev.rowbot.domain.model.ModelRequest;
import dev.rowbot.domain.model.Reply;
import dev.rowbot.domain.model.ToolCall;
import dev.rowbot.domain.model.Usage;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.features.audit.Audit;
import dev.rowbot.features.file.FileTools;
import dev.rowbot.ports.model.Model;
import dev.rowbot.ports.time.StopSignal;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Fills the data folder through the library, for run.py, and prints each operation's name, size and CPU time. */
public class Api {
    /** Makes one call a number of times, and then ends the turn. */
    static final class Repeater implements Model {
        private final String tool;
        private final String arguments;
        private int left;

        Repeater(int times, String tool, String arguments) {
            this.left = times;
            this.tool = tool;
            this.arguments = arguments;
        }

        public String name() {
            return "openai:scripted";
        }

        public int contextWindow() {
            return 10_000_000;
        }

        public Reply reply(ModelRequest request, Consumer<String> text, StopSignal stop) {
            List<ToolCall> calls =
                    left-- > 0 ? List.of(new ToolCall("call_" + left, tool, arguments.formatted(left))) : List.of();
            return new Reply(calls.isEmpty() ? "Done." : "", calls, null, Usage.of(100, 10, 0), false);
        }
    }

    private static final String READ = "{\"path\": \"notes.txt\", \"limit\": 1%d}";
    private static final String WRITE = "{\"path\": \"new-%d.txt\", \"content\": \"Hello\"}";

    public static void main(String[] arguments) {
        int scale = Integer.parseInt(arguments[0]);
        int conversations = 100 * scale;
        int approvals = 20 * scale;
        int steps = 500 * scale;
        try (var store = JdbcStore.sqlite(Path.of(System.getenv("ROWBOT_HOME"), "rowbot.db"));
                Rowbot bot = Rowbot.builder()
                        .store(store)
                        .workspace(Path.of("").toAbsolutePath())
                        .filesFolder(Path.of(System.getenv("ROWBOT_FILES")))
                        .budget(Budget.DEFAULT.withSteps(steps + 1))
                        .tools(FileTools.using(new LocalDisk()))
                        .models(name -> switch (name) {
                            case "write" -> new Repeater(1, "write_file", WRITE);
                            default -> new Repeater(Integer.parseInt(name), "read_file", READ);
                        })
                        .build()) {
            time("send, one step each", conversations + " conversations", () -> send(bot, "read", "1", conversations));
            time("send, until it asks", approvals + " approvals", () -> send(bot, "write", "write", approvals));
            time("send, one long turn", steps + " steps", () -> send(bot, "long", "" + steps, 1));
            time("conversations().list()", conversations + " conversations", bot.conversations()::list);
            time("approvals().waiting()", approvals + " approvals", bot.approvals()::waiting);
            time("steps()", steps + " steps", bot.conversations().require("long-0")::steps);
            time("Audit.all", conversations + approvals + steps + " records", () -> new Audit(bot).all(row -> true));
        }
    }

    private static void send(Rowbot bot, String prefix, String model, int conversations) {
        IntStream.range(0, conversations).forEach(n -> bot.conversation(prefix + "-" + n)
                .using(setup -> setup.withModel(model))
                .send("Go on."));
    }

    private static void time(String name, String size, Runnable work) {
        var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long start = system.getProcessCpuTime();
        work.run();
        System.out.println(name + "\t" + size + "\t" + (system.getProcessCpuTime() - start) / 1_000_000);
    }
}
