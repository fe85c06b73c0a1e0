package dev.rowbot.cli.serve;

import dev.rowbot.adapters.web.Panel;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.feature.Serving;
import dev.rowbot.engine.Conversation;
import dev.rowbot.ports.webhook.Webhook;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** What the features have asked of {@code rowbot serve}. */
@Singleton
final class Services implements Serving {
    final Map<String, Webhook> webhooks = new ConcurrentHashMap<>();
    final List<Panel> panels = new CopyOnWriteArrayList<>();
    final CopyOnWriteArrayList<String> warnings = new CopyOnWriteArrayList<>();
    private final List<Predicate<Conversation>> wanted = new CopyOnWriteArrayList<>();
    private final Console console;

    @Inject
    Services(Console console) {
        this.console = console;
    }

    @Override
    public void webhook(String name, Webhook webhook) {
        webhooks.put(name, webhook);
    }

    @Override
    public void panel(Panel panel) {
        panels.add(panel);
    }

    @Override
    public void warn(String warning) {
        warnings.addIfAbsent(warning);
        console.note("Warning: " + warning);
    }

    @Override
    public void resume(Predicate<Conversation> conversations) {
        wanted.add(conversations);
    }

    boolean wants(Conversation conversation) {
        return wanted.stream().anyMatch(test -> test.test(conversation));
    }
}
