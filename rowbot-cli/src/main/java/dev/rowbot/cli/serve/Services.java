package dev.rowbot.cli.serve;

import dev.rowbot.cli.feature.Serving;
import dev.rowbot.engine.Conversation;
import dev.rowbot.ports.webhook.Webhook;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** What the features have asked of {@code rowbot serve}. */
final class Services implements Serving {
    private final Map<String, Webhook> webhooks = new ConcurrentHashMap<>();
    private final List<Predicate<Conversation>> wanted = new CopyOnWriteArrayList<>();

    @Override
    public void webhook(String name, Webhook webhook) {
        webhooks.put(name, webhook);
    }

    @Override
    public void resume(Predicate<Conversation> conversations) {
        wanted.add(conversations);
    }

    Map<String, Webhook> webhooks() {
        return webhooks;
    }

    boolean wants(Conversation conversation) {
        return wanted.stream().anyMatch(test -> test.test(conversation));
    }
}
