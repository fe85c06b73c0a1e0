package dev.rowbot.features.code;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.code.FileDelta;
import dev.rowbot.domain.code.FileVersion;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.domain.tool.ToolResult;
import dev.rowbot.engine.job.Job;
import dev.rowbot.engine.tool.CallContext;
import dev.rowbot.engine.tool.ToolContext;
import dev.rowbot.features.command.CommandWrapper;
import dev.rowbot.features.file.FileWrapper;
import dev.rowbot.features.policy.Judgement;
import dev.rowbot.ports.code.CodeFolder;
import dev.rowbot.ports.process.ShellCommand;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Records what file tools and commands do to a code folder. A step that cannot be recorded still runs, and says so. */
final class Recorder implements CommandWrapper, FileWrapper {
    private static final int MOST_NAMED_FILES = 200;

    /** A command that is running. Whatever changes meanwhile is put down to the one that started last. */
    private static final class Underway {
        final List<FileDelta> deltas = new ArrayList<>();
    }

    private final History history;
    private final Sandbox sandbox;
    private final Map<Path, Deque<Underway>> underway = new ConcurrentHashMap<>();
    private final Map<Path, Set<String>> backgroundJobs = new ConcurrentHashMap<>();

    Recorder(History history, Sandbox sandbox) {
        this.history = history;
        this.sandbox = sandbox;
    }

    @Override
    public ToolResult change(Path file, CallContext call, Supplier<ToolResult> next) {
        return change(file, call, call.action().summary(), next);
    }

    ToolResult change(Path file, ToolContext context, String summary, Supplier<ToolResult> next) {
        CodeFolder folder =
                recorded(context).filter(found -> file.startsWith(found.top())).orElse(null);
        if (folder == null) {
            return next.get();
        }
        String path = folder.name(file);
        FileVersion before;
        try {
            before = folder.keep(path);
        } catch (RowbotException e) {
            return unrecorded(next.get(), e);
        }
        return record(
                next.get(), folder, context, summary, () -> List.of(new FileDelta(path, before, folder.keep(path))));
    }

    @Override
    public ToolResult run(
            ShellCommand command, Judgement judgement, CallContext call, Function<ShellCommand, ToolResult> next) {
        CodeFolder folder = judgement.isReadOnly() ? null : recorded(call).orElse(null);
        if (folder == null) {
            return next.apply(command);
        }
        var own = new Underway();
        try {
            start(own, folder, judgement, call);
        } catch (RowbotException e) {
            return unrecorded(next.apply(command), e);
        }
        ToolResult result;
        try {
            result = next.apply(command);
        } catch (RuntimeException e) {
            record(ToolResult.failure(""), folder, call, call.action().summary(), () -> finish(own, folder));
            throw e;
        }
        result.parts().stream()
                .filter(part -> part.kind() == Part.Kind.JOB)
                .forEach(job -> jobsIn(folder).add(job.text()));
        return record(result, folder, call, call.action().summary(), () -> finish(own, folder));
    }

    /** Records what background commands have changed so far. */
    void catchUp(ToolContext context) {
        if (backgroundJobs.values().stream().anyMatch(jobs -> !jobs.isEmpty())) {
            recorded(context).filter(folder -> !jobsIn(folder).isEmpty()).ifPresent(folder -> settle(folder, context));
        }
    }

    private void start(Underway own, CodeFolder folder, Judgement judgement, CallContext call) {
        Deque<Underway> running = runningIn(folder);
        synchronized (running) {
            settle(folder, call);
            // A file that the command names is followed even if git ignores it.
            judgement.impacts().stream()
                    .filter(impact -> impact.effect().kind() == Effect.Kind.CHANGE
                            && impact.target().isPath())
                    .map(impact -> Path.of(impact.target().name()))
                    .filter(file -> file.startsWith(folder.top()) && Files.isRegularFile(file))
                    .limit(MOST_NAMED_FILES)
                    .forEach(file -> folder.keep(folder.name(file)));
            running.push(own);
        }
    }

    /** Takes in what has changed before now. With no command running, that is the user's work, and is not recorded. */
    private void settle(CodeFolder folder, ToolContext context) {
        Deque<Underway> running = runningIn(folder);
        synchronized (running) {
            List<Job> jobs = jobsIn(folder).stream()
                    .flatMap(id -> history.jobs().get().find(id).stream())
                    .toList();
            List<FileDelta> deltas = folder.changes();
            if (!running.isEmpty()) {
                running.getFirst().deltas.addAll(deltas);
            } else if (!deltas.isEmpty() && !jobs.isEmpty()) {
                String summary = "While in the background: "
                        + Texts.shortened(jobs.get(0).title(), 200);
                history.of(folder, context).record(context, summary, deltas, false);
            }
            jobs.stream()
                    .filter(job -> !job.isRunning())
                    .forEach(job -> jobsIn(folder).remove(job.id()));
        }
    }

    private List<FileDelta> finish(Underway own, CodeFolder folder) {
        Deque<Underway> running = runningIn(folder);
        synchronized (running) {
            running.remove(own);
            own.deltas.addAll(folder.changes());
            return own.deltas;
        }
    }

    private ToolResult record(
            ToolResult result,
            CodeFolder folder,
            ToolContext context,
            String summary,
            Supplier<List<FileDelta>> found) {
        // What a stopped command did must be undoable too, and an interrupted thread cannot run git.
        boolean stopped = Thread.interrupted();
        try {
            List<FileDelta> deltas = FileDelta.net(found.get());
            return deltas.isEmpty()
                    ? result
                    : History.noting(
                            history.of(folder, context).record(context, summary, deltas, true), folder, result);
        } catch (RowbotException e) {
            return unrecorded(result, e);
        } finally {
            if (stopped) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static ToolResult unrecorded(ToolResult result, RowbotException fault) {
        return result.showing(Part.warning("This step cannot be undone. " + fault.getMessage()));
    }

    /** What happens in a sandbox or a worktree is recorded when it is applied. */
    private Optional<CodeFolder> recorded(ToolContext context) {
        return sandbox.isOn(context) || CodeFolders.isScratch(context)
                ? Optional.empty()
                : history.folders().of(context);
    }

    private Deque<Underway> runningIn(CodeFolder folder) {
        return underway.computeIfAbsent(folder.top(), top -> new ArrayDeque<>());
    }

    private Set<String> jobsIn(CodeFolder folder) {
        return backgroundJobs.computeIfAbsent(folder.top(), top -> ConcurrentHashMap.newKeySet());
    }
}
