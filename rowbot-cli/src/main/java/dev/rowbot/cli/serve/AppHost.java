package dev.rowbot.cli.serve;

import com.google.inject.Injector;
import dev.rowbot.adapters.web.PageHost;
import dev.rowbot.adapters.web.Panel;
import dev.rowbot.adapters.web.Row;
import dev.rowbot.adapters.web.Section;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Interactive;
import dev.rowbot.cli.feature.ModelChoice;
import dev.rowbot.cli.feature.TurnOptions;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.cli.setting.Settings;
import dev.rowbot.cli.turn.HandsOff;
import dev.rowbot.cli.turn.Opening;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.features.app.AppRegistry;
import dev.rowbot.features.delivery.SentFiles;
import dev.rowbot.ports.process.Processes;
import dev.rowbot.ports.webhook.Webhook;
import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives the page what the terminal has: the options, the features and the settings. */
final class AppHost implements PageHost {
    private final List<Feature> features;
    private final Services services;
    private final HandsOff handsOff;
    private final Injector injector;

    @Inject
    AppHost(List<Feature> features, Services services, HandsOff handsOff, Injector injector) {
        this.features = features;
        this.services = services;
        this.handsOff = handsOff;
        this.injector = injector;
    }

    @Override
    public Conversation start(Rowbot rowbot) {
        // With no model to talk to, this says so before an empty conversation is stored.
        ModelChoice models = injector.getInstance(ModelChoice.class);
        models.named(
                injector.getInstance(TurnOptions.class).value(Opening.MODEL).orElseGet(models::usual));
        return injector.getInstance(Opening.class).open(null);
    }

    @Override
    public Conversation prepare(Conversation conversation) {
        return Interactive.here(
                conversation.lastSetup().isPresent()
                        ? PageHost.super.prepare(conversation)
                        : injector.getInstance(Opening.class).open(conversation.id()));
    }

    @Override
    public boolean handsOffAccepted() {
        return handsOff.isAccepted();
    }

    @Override
    public void acceptHandsOff() {
        handsOff.accept();
    }

    @Override
    public boolean isAgents(int clientPort, int serverPort) {
        return injector.getInstance(Processes.class).isAgentsConnection(clientPort, serverPort);
    }

    @Override
    public List<String> chips(Conversation conversation) {
        return features.stream()
                .map(feature -> feature.status(conversation, injector))
                .filter(words -> !words.isEmpty())
                // The page has no slash commands to point to.
                .map(words -> words.replaceAll(" \\(/[^)]*\\)", ""))
                .toList();
    }

    @Override
    public Optional<byte[]> logo(String app) {
        return injector.getInstance(AppRegistry.class).logo(app);
    }

    @Override
    public Optional<SentFiles> sentFiles() {
        return Optional.of(injector.getInstance(SentFiles.class));
    }

    @Override
    public List<Panel> panels() {
        return services.panels;
    }

    @Override
    public List<Section> settings() {
        return List.of(
                new Section("Apps", "Change them in the terminal, with rowbot apps.", appRows()),
                new Section("Configuration", "Change it in the terminal, with rowbot config.", settingRows()));
    }

    @Override
    public List<String> warnings() {
        return services.warnings;
    }

    @Override
    public Map<String, Webhook> webhooks() {
        return services.webhooks;
    }

    private List<Row> appRows() {
        TurnOptions options = injector.getInstance(TurnOptions.class);
        AppRegistry apps = injector.getInstance(AppRegistry.class);
        return apps.declared(options.workspace(), options.all()).entries().stream()
                .map(apps::app)
                .map(app -> new Row(
                        app.name(),
                        app.name(),
                        app.kind() + " · " + (app.enabled() ? app.access().label() : "Turned off")))
                .toList();
    }

    private List<Row> settingRows() {
        Settings settings = injector.getInstance(Settings.class);
        return features.stream()
                .flatMap(feature -> feature.settings().stream())
                .sorted(Comparator.comparing(Setting::key))
                .map(setting -> {
                    String value = settings.shown(setting);
                    return new Row(
                            setting.key(),
                            setting.key() + (value.isEmpty() ? "" : " = " + value),
                            setting.description());
                })
                .toList();
    }
}
