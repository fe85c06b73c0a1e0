package dev.rowbot.cli.process;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.adapters.files.secret.StoredSecrets;
import dev.rowbot.adapters.shell.Bash;
import dev.rowbot.adapters.shell.LocalProcesses;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.cli.setting.Settings;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.engine.job.Job;
import dev.rowbot.engine.job.Jobs;
import dev.rowbot.features.command.ShellTools;
import dev.rowbot.ports.process.Processes;
import dev.rowbot.ports.process.Shell;
import dev.rowbot.ports.secret.Secrets;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The shell tools, {@code rowbot ps}, and the process port that other features share. */
public final class ShellFeature extends Feature {
    private static final Setting<Duration> BACKGROUND_AFTER = Setting.duration(
            "shell.background-after", "2m", "How long a command may run before it moves to the background.");
    private static final Setting<String> CONFINEMENT = Setting.choice(
            "shell.confinement",
            List.of("auto", "required"),
            "With required, a command that cannot be confined is refused.");
    private static final Setting<Optional<String>> PASS_ENV = Setting.text(
            "shell.pass-env",
            "Secrets that commands which are not read-only get as variables, such as NPM_TOKEN,GH_TOKEN.");

    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("ps", PsCommand.class, "secrets", SecretsCommand.class);
    }

    @Override
    public List<Slash> slashCommands() {
        return List.of(Slash.of("ps", "List, read and stop background processes", PsCommand.class));
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(BACKGROUND_AFTER, CONFINEMENT, PASS_ENV);
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        builder.secrets(injector.getInstance(Secrets.class)::known).tools(injector.getInstance(ShellTools.class));
    }

    @Override
    public List<Check> checks(Injector injector) {
        Processes processes = injector.getInstance(Processes.class);
        Settings settings = injector.getInstance(Settings.class);
        return List.of(
                processes
                        .find("bash")
                        .map(bash -> Check.ok("bash", bash.toString()))
                        .orElse(Check.warning(
                                "bash", "Not on the PATH. Commands need it; on Windows, install Git for Windows.")),
                processes
                        .whyUnconfined()
                        .map(why -> unconfined(why, settings))
                        .orElse(Check.ok("confinement", "Commands run in the operating system's sandbox.")));
    }

    @Override
    public String status(Conversation conversation, Injector injector) {
        long running = injector.getInstance(Rowbot.class).processes().list(conversation.id()).stream()
                .filter(Job::isRunning)
                .count();
        return running == 0 ? "" : running + " running (/ps)";
    }

    @Override
    public Optional<String> describeJob(String id, Injector injector) {
        Jobs jobs = injector.getInstance(Rowbot.class).processes();
        return jobs.find(id).map(job -> jobs.describe(job) + " · /ps output" + (job.isRunning() ? " or /ps stop" : ""));
    }

    @Provides
    @Singleton
    Processes processes(Invocation invocation) {
        return new LocalProcesses(invocation.environment());
    }

    @Provides
    @Singleton
    StoredSecrets storedSecrets(Folders folders, Invocation invocation, Processes processes) {
        return new StoredSecrets(folders.data(), invocation.environment(), processes);
    }

    @Provides
    Secrets secrets(StoredSecrets secrets) {
        return secrets;
    }

    @Provides
    @Singleton
    Shell shell(Processes processes, Folders folders) {
        return new Bash(processes, folders.data().resolve("native"));
    }

    @Provides
    @Singleton
    ShellTools tools(Shell shell, Settings settings, Secrets secrets, Console console) {
        Map<String, String> passed = new HashMap<>();
        settings.get(PASS_ENV).stream()
                .flatMap(names -> Stream.of(names.split("[,\\s]+")))
                .forEach(name -> secrets.get(name).ifPresent(value -> passed.put(name, value)));
        return ShellTools.using(shell)
                .backgroundAfter(settings.get(BACKGROUND_AFTER))
                .confinementRequired(isRequired(settings))
                .passing(passed)
                .warningsTo(warning -> console.note("Warning: " + warning));
    }

    private static Check unconfined(String why, Settings settings) {
        return isRequired(settings)
                ? Check.failed("confinement", why + " Until then shell.confinement=required refuses every command.")
                : Check.warning(
                        "confinement", why + " Until then commands run unconfined, judged by their text alone.");
    }

    private static boolean isRequired(Settings settings) {
        return settings.get(CONFINEMENT).equals("required");
    }
}
