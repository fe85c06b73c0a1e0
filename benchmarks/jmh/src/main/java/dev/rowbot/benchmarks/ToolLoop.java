package dev.rowbot.benchmarks;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One turn of a new conversation, in which a scripted model looks up an order 30 times and then replies. The score is the time
 * of one step. Each library keeps the conversation in memory, and forgets it afterwards.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(3)
@Warmup(iterations = 15, time = 1)
@Measurement(iterations = 10, time = 1)
public abstract class ToolLoop {
    static final int STEPS = 30;
    static final String SYSTEM = "You work at a support desk.";
    static final String REQUEST = "Where is my order?";
    static final String TOOL = "find_order";
    static final String DESCRIPTION = "Finds a line of an order.";
    static final String REPLY = "It has shipped.";

    private int calls;

    /** Runs the turn, and returns its reply. */
    abstract String turn();

    @Benchmark
    @OperationsPerInvocation(STEPS)
    public void step() {
        calls = 0;
        String reply = turn();
        if (calls != STEPS || !REPLY.equals(reply)) {
            throw new IllegalStateException("After " + calls + " calls the reply was: " + reply);
        }
    }

    final String find(String order, int line) {
        calls++;
        return "Line " + line + " of " + order + " has shipped.";
    }

    final boolean finished() {
        return calls == STEPS;
    }

    final String arguments() {
        return "{\"order\": \"A-17\", \"line\": " + calls + "}";
    }

    final String callId() {
        return "call_" + calls;
    }
}
