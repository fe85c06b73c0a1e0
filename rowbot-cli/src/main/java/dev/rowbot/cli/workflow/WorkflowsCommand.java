package dev.rowbot.cli.workflow;

import static java.util.Objects.requireNonNullElse;

import com.google.inject.Injector;
import dev.rowbot.adapters.cron.UnixCron;
import dev.rowbot.cli.console.ExitStatus;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.console.Output;
import dev.rowbot.cli.console.Suggestions;
import dev.rowbot.cli.console.Table;
import dev.rowbot.cli.feature.Harmless;
import dev.rowbot.cli.feature.TurnOptions;
import dev.rowbot.cli.turn.Opening;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.text.Texts;
import dev.rowbot.domain.workflow.Schedule;
import dev.rowbot.domain.workflow.Workflow;
import dev.rowbot.domain.workflow.WorkflowStep;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.json.Json;
import dev.rowbot.features.agent.Profiles;
import dev.rowbot.features.channel.Channels;
import dev.rowbot.features.delivery.SendTools;
import dev.rowbot.features.workflow.Run;
import dev.rowbot.features.workflow.WorkflowFolder;
import dev.rowbot.features.workflow.WorkflowFolder.Saved;
import dev.rowbot.features.workflow.Workflows;
import dev.rowbot.ports.workflow.WorkflowFiles;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Check, run and follow the YAML workflows in the data folder's workflows/.",
        footer = {
            "%nExamples:",
            "  rowbot workflows validate report.yaml",
            "  rowbot workflows run report",
            "%nExit status of run and resume: 0 done, 1 failed, 2 wrong usage,",
            "3 waiting for approval, 5 denied, 130 stopped."
        })
final class WorkflowsCommand {
    private static final String WHICH = "A saved workflow's name, or a file.";

    private static final String WHICH_RUN = "A run's id, or a workflow's name for its latest run.";

    private final Injector injector;
    private final Provider<Rowbot> rowbot;
    private final Provider<Workflows> workflows;
    private final Provider<WorkflowFolder> folder;
    private final TurnOptions options;

    @Inject
    WorkflowsCommand(
            Injector injector,
            Provider<Rowbot> rowbot,
            Provider<Workflows> workflows,
            Provider<WorkflowFolder> folder,
            TurnOptions options) {
        this.injector = injector;
        this.rowbot = rowbot;
        this.workflows = workflows;
        this.folder = folder;
        this.options = options;
    }

    @Command(description = "List the saved workflows.")
    void list(@Mixin Output output) {
        output.list(
                folder.get().list(),
                WorkflowsCommand::json,
                new Table<Saved>("No workflows. Save one as NAME.yaml in "
                                + folder.get().path())
                        .column("NAME", Saved::name)
                        .column(
                                "LEVEL",
                                saved -> loaded(saved)
                                        .map(workflow -> workflow.level().label())
                                        .orElse(""))
                        .column(
                                "SCHEDULE",
                                saved -> loaded(saved)
                                        .map(Workflow::schedule)
                                        .map(Schedule::toString)
                                        .orElse(""))
                        .column(
                                "NEXT",
                                saved ->
                                        next(saved).map(WorkflowsCommand::shown).orElse(""))
                        .column(
                                "DESCRIPTION",
                                saved -> loaded(saved)
                                        .map(Workflow::description)
                                        .orElse("Did not load: " + saved.problem())));
    }

    @Harmless
    @Command(description = "Check workflows, and name the line of a fault. Runs nothing.")
    int validate(
            @Parameters(paramLabel = "WORKFLOW", arity = "0..*", description = WHICH + " Default: all saved ones.")
                    @Nullable
                    List<String> names,
            @Mixin Output output) {
        List<Saved> checked = (names == null
                        ? folder.get().list().stream()
                        : names.stream().map(this::find))
                .map(this::withNamesChecked)
                .toList();
        String text = checked.stream()
                .map(saved -> requireNonNullElse(saved.problem(), saved.file() + " is valid."))
                .collect(Collectors.joining("\n"));
        output.result(
                checked.stream().map(WorkflowsCommand::json).toList(),
                text.isEmpty() ? "No workflows are saved in " + folder.get().path() : text);
        return checked.stream().allMatch(saved -> saved.problem() == null) ? ExitStatus.OK : ExitStatus.FAILED;
    }

    @Command(description = "Run a workflow now.")
    int run(
            @Parameters(paramLabel = "WORKFLOW", description = WHICH) String name,
            @Option(
                            names = "--model",
                            paramLabel = "PROVIDER:NAME",
                            description = "For a workflow that names no model.")
                    @Nullable
                    String model,
            @Option(
                            names = "--workspace",
                            paramLabel = "DIR",
                            description = "For a workflow that names no workspace. Default: the current folder.")
                    @Nullable
                    Path workspace,
            @Mixin RunFollower follower,
            @Mixin Output output) {
        if (model != null) {
            options.set(Opening.MODEL, List.of(model));
        }
        if (workspace != null) {
            options.set(TurnOptions.WORKSPACE, List.of(workspace.toString()));
        }
        Saved saved = withNamesChecked(find(name));
        Workflow workflow = loaded(saved).orElseThrow(() -> new RowbotException(String.valueOf(saved.problem())));
        return follower.follow(workflows.get().start(workflow), output);
    }

    @Command(description = "Go on with a run that waited or was cut off.")
    int resume(
            @Parameters(paramLabel = "RUN", description = WHICH_RUN) String id,
            @Mixin RunFollower follower,
            @Mixin Output output) {
        return follower.follow(findRun(id), output);
    }

    @Command(description = "List the runs, the newest first.")
    void runs(
            @Parameters(paramLabel = "WORKFLOW", arity = "0..1", description = "Only this workflow's.") @Nullable
                    String name,
            @Mixin Output output) {
        output.list(
                workflows.get().runs().stream()
                        .filter(run -> name == null || run.workflow().name().equalsIgnoreCase(name))
                        .toList(),
                run -> RunReport.json(run, rowbot.get()),
                new Table<Run>("No runs. Start one with: rowbot workflows run NAME")
                        .column("RUN", Run::id)
                        .column("WORKFLOW", run -> run.workflow().name())
                        .column("STARTED", run -> shown(run.started().atZone(ZoneId.systemDefault())))
                        .column("BY", run -> run.due() == null ? "hand" : "schedule")
                        .column("STATUS", run -> Texts.word(run.status()))
                        .column(
                                "AT STEP",
                                run -> run.step().map(WorkflowStep::id).orElse("")));
    }

    @Command(description = "Show a run, with each step's output.")
    void show(@Parameters(paramLabel = "RUN", description = WHICH_RUN) String id, @Mixin Output output) {
        RunReport.print(findRun(id), rowbot.get(), output);
    }

    @Command(description = "End a run, and close its approvals.")
    void stop(@Parameters(paramLabel = "RUN", description = WHICH_RUN) String id, @Mixin Output output) {
        RunReport.print(workflows.get().stop(findRun(id).id()), rowbot.get(), output);
    }

    private Run findRun(String wanted) {
        return workflows.get().runs().stream()
                .filter(run -> run.id().equals(wanted) || run.workflow().name().equalsIgnoreCase(wanted))
                .findFirst()
                .orElseThrow(() -> new RowbotException(
                        "No run has the id or the workflow '" + wanted + "'. See: rowbot workflows runs"));
    }

    private Saved find(String name) {
        Path file = injector.getInstance(Invocation.class).resolve(name);
        return folder.get()
                .find(name)
                .or(() -> Optional.of(file).filter(Files::isRegularFile).map(folder.get()::read))
                .orElseThrow(() -> new RowbotException("There is no workflow or file '" + name + "'."
                        + Suggestions.didYouMean(
                                name,
                                folder.get().list().stream().map(Saved::name).toList())
                        + " See: rowbot workflows list"));
    }

    // Which profiles exist depends on the workspace, which the file may name.
    private Saved withNamesChecked(Saved saved) {
        Workflow workflow = saved.workflow();
        if (workflow == null) {
            return saved;
        }
        Path workspace = workflow.workspace() == null
                ? options.workspace()
                : injector.getInstance(Invocation.class).resolve(workflow.workspace());
        try {
            injector.getInstance(WorkflowFiles.class).read(saved.file(), (field, name) -> {
                if (field.equals(WorkflowStep.PROFILE)) {
                    injector.getInstance(Profiles.class).require(name, workspace, options.all());
                } else if (!(field.equals(WorkflowStep.TO) && name.equalsIgnoreCase(SendTools.DEVICES))) {
                    injector.getInstance(Channels.class).pairing(name);
                }
            });
            return saved;
        } catch (RowbotException e) {
            return new Saved(saved.name(), saved.file(), null, e.getMessage());
        }
    }

    private static Map<String, Object> json(Saved saved) {
        Map<String, Object> json = Json.object("name", saved.name(), "file", saved.file(), "problem", saved.problem());
        loaded(saved)
                .ifPresent(workflow -> json.putAll(Json.object(
                        "description",
                        workflow.description(),
                        "approvals",
                        workflow.level().word(),
                        "profile",
                        workflow.profile(),
                        "schedule",
                        workflow.schedule(),
                        "next",
                        next(saved).map(ZonedDateTime::toInstant),
                        "steps",
                        workflow.steps())));
        return json;
    }

    private static Optional<Workflow> loaded(Saved saved) {
        return Optional.ofNullable(saved.workflow());
    }

    private static Optional<ZonedDateTime> next(Saved saved) {
        return loaded(saved)
                .map(Workflow::schedule)
                .map(schedule -> new UnixCron().next(schedule, Instant.now()).atZone(ZoneId.of(schedule.zone())));
    }

    private static String shown(ZonedDateTime time) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).format(time);
    }
}
