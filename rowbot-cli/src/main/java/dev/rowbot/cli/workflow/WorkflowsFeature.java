package dev.rowbot.cli.workflow;

import static java.util.Objects.requireNonNull;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.adapters.cron.UnixCron;
import dev.rowbot.adapters.files.LocalDisk;
import dev.rowbot.adapters.files.workflow.YamlWorkflows;
import dev.rowbot.cli.console.Lifetime;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.ModelChoice;
import dev.rowbot.cli.feature.Serving;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.cli.feature.TurnOptions;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.cli.turn.HandsOff;
import dev.rowbot.cli.turn.Opening;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.conversation.Setup;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.agent.Profiles;
import dev.rowbot.features.workflow.Scheduler;
import dev.rowbot.features.workflow.WorkflowFolder;
import dev.rowbot.features.workflow.WorkflowTools;
import dev.rowbot.features.workflow.Workflows;
import dev.rowbot.ports.delivery.Delivery;
import dev.rowbot.ports.store.Store;
import dev.rowbot.ports.workflow.WorkflowFiles;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code rowbot workflows}, and the schedules that {@code rowbot serve} keeps. */
public final class WorkflowsFeature extends Feature {
    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("workflows", WorkflowsCommand.class);
    }

    @Override
    public List<Slash> slashCommands() {
        return List.of(Slash.of("workflows", "List the saved workflows", WorkflowsCommand.class, "list"));
    }

    @Override
    public List<Check> checks(Injector injector) {
        return injector.getInstance(WorkflowFolder.class).list().stream()
                .filter(saved -> saved.problem() != null)
                .map(saved -> Check.warning("workflows", String.valueOf(saved.problem())))
                .toList();
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {

        builder.tools(WorkflowTools.using(
                injector.getInstance(Store.class), new LocalDisk(), injector.getInstance(Delivery.class)));
    }

    @Override
    public void serve(Serving serving, Injector injector) {
        var scheduler = new Scheduler(
                injector.getInstance(Workflows.class),
                injector.getInstance(WorkflowFolder.class),
                new UnixCron(),
                serving::warn);
        injector.getInstance(Lifetime.class).atExit(scheduler.start()::close);
    }

    @Provides
    WorkflowFiles files() {
        return new YamlWorkflows(new UnixCron());
    }

    @Provides
    WorkflowFolder folder(Folders folders, WorkflowFiles files) {
        return new WorkflowFolder(folders.data().resolve("workflows"), files);
    }

    @Provides
    Workflows workflows(Rowbot rowbot, Profiles profiles, HandsOff handsOff, TurnOptions options, ModelChoice models) {
        return Workflows.of(rowbot, profiles)
                .allowingHandsOff(handsOff::isAccepted)
                .using(setup -> {
                    Setup here = setup.withOption(TurnOptions.WORKSPACE.name(), requireNonNull(setup.workspace()));
                    return Optional.ofNullable(setup.model())
                            .or(() -> options.value(Opening.MODEL))
                            .or(() -> usual(models))
                            .map(here::withModel)
                            .orElse(here);
                });
    }

    // A workflow of approvals and notifications needs none. One that does says so as it starts.
    private static Optional<String> usual(ModelChoice models) {
        try {
            return Optional.of(models.usual());
        } catch (RowbotException none) {
            return Optional.empty();
        }
    }
}
