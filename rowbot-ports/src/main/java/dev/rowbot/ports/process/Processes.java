package dev.rowbot.ports.process;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Starts every program that rowbot runs. Thread-safe; creating one starts nothing. */
public interface Processes {
    /**
     * Starts a program. The caller must read both its output and its errors, or it may block.
     *
     * @throws dev.rowbot.domain.RowbotException if the program or folder is missing, or required confinement does not work
     */
    Child start(Launch launch);

    /**
     * Runs a program to its end on {@code input}. When {@code limit} passes, the thread is interrupted or it prints more
     * than {@link Finished#LIMIT}, it is ended with all it started, and a {@code RowbotException} says so.
     */
    Finished run(Launch launch, byte[] input, Duration limit);

    default Finished run(Launch launch, Duration limit) {
        return run(launch, new byte[0], limit);
    }

    /** The user's variables without any that hold a credential: what a child's environment should start from. */
    Map<String, String> environment();

    /** An unconfined launch with {@link #environment}. */
    default Launch launch(Path folder, List<String> arguments) {
        return new Launch(arguments, folder, environment(), Confinement.NONE);
    }

    /** Looks a program up on the user's {@code PATH}. */
    Optional<Path> find(String program);

    /** Why programs cannot be confined on this computer, found by trying it once. Empty if they can. */
    Optional<String> whyUnconfined();

    /** Ends a process and all it started, asking first and then by force. A stranger that reused the id is left alone. */
    void end(ProcessId process);

    /** The TCP ports, in order, on which a process or one that it started listens, and nothing else does. */
    List<Integer> ports(ProcessId process);

    /** Whether a program that the agent started holds the connection between these ports. Only Linux can tell. */
    boolean isAgentsConnection(int clientPort, int serverPort);
}
