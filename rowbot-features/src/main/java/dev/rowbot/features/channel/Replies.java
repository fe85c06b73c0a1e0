package dev.rowbot.features.channel;

import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.conversation.Author;
import dev.rowbot.domain.conversation.Entry;
import dev.rowbot.domain.conversation.Event;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.domain.conversation.TurnStatus;
import dev.rowbot.domain.list.Lists;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.json.Records;
import dev.rowbot.features.delivery.SendTools;
import dev.rowbot.ports.channel.Button;
import dev.rowbot.ports.channel.ChannelException;
import dev.rowbot.ports.channel.Incoming;
import dev.rowbot.ports.channel.Span;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Sends what a turn says to the chat that it came from. It reads the conversation's log from a stored place, so it does not
 * matter which process ran the turn, and a restart neither loses nor repeats a message.
 */
final class Replies {
    private static final Duration SIGN_LASTS = Duration.ofSeconds(4);

    /** Everything up to {@code entry} has been sent, and {@code parts} messages of the entry after it. */
    record Place(long entry, int parts) {}

    /** The messages that tell of one event. */
    private record Outgoing(List<List<Span>> parts, List<Button> buttons) {}

    private record Work(String incoming, Instant showAgain) {}

    private final Line line;
    private final Rowbot rowbot;
    private final Consumer<ChannelException> lost;
    private final Records<Place> places;
    private final Map<String, Work> working = new ConcurrentHashMap<>();

    Replies(Line line, Rowbot rowbot, Consumer<ChannelException> lost) {
        this.line = line;
        this.rowbot = rowbot;
        this.lost = lost;
        this.places = line.records("place", Place.class);
    }

    /** Runs {@code cause}, and sends what the conversation says from then until it is at rest. */
    synchronized void follow(Conversation conversation, Runnable cause) {
        if (places.get(conversation.id()).isEmpty()) {
            places.swap(
                    conversation.id(), null, new Place(conversation.entries(0).size(), 0));
        }
        cause.run();
    }

    /** Shows in the chat that {@code message} is being worked on, for as long as the turn runs. */
    void workOn(Conversation conversation, Incoming message) {
        working.put(conversation.id(), new Work(message.id(), Instant.MIN));
    }

    /** The conversations whose message was stored by a process that died before it began the turn. */
    List<Conversation> unstarted() {
        return followed().filter(this::hasRequest).toList();
    }

    /** The conversations that are followed and not at rest, also those that their chat has left for a new one. */
    Stream<Conversation> busy() {
        return followed().filter(this::isBusy);
    }

    private Stream<Conversation> followed() {
        return places.byKey().keySet().stream().flatMap(id -> rowbot.conversations().find(id).stream());
    }

    /** Sends all that is due. Throws if the app cannot take it now; the next call goes on from there. */
    void deliver() {
        places.byKey().forEach((id, place) -> {
            Conversation conversation = rowbot.conversations().find(id).orElse(null);
            if (conversation == null) {
                forget(id);
            } else {
                line.chatFor(conversation.info().attributes()).ifPresent(chat -> deliver(conversation, chat, place));
            }
        });
    }

    private void deliver(Conversation conversation, Chat chat, Place stored) {
        Place place = stored;
        List<Entry> entries = conversation.entries(stored.entry());
        boolean ended = false;
        for (Entry entry : entries) {
            Outgoing outgoing = outgoing(entry.event(), conversation);
            int sent = entry.number() == stored.entry() + 1 ? stored.parts() : 0;
            for (int at = sent; at < outgoing.parts().size(); at++) {
                var next = new Place(entry.number() - 1, at + 1);
                List<Span> part = outgoing.parts().get(at);
                if (!send(
                        conversation.id(),
                        place,
                        next,
                        () -> line.channel().send(chat.id(), part, outgoing.buttons()))) {
                    return;
                }
                place = next;
            }
            ended |= entry.event() instanceof Event.TurnEnded;
        }
        var end = new Place(stored.entry() + entries.size(), 0);
        if (!entries.isEmpty() && places.swap(conversation.id(), place, end) && ended) {
            forgetIfAtRest(conversation, end);
        }
        showWorking(conversation, chat);
    }

    private Outgoing outgoing(Event event, Conversation conversation) {
        Optional<String> offer = offerIn(event, conversation);
        List<Span> text = offer.isEmpty()
                ? words(event)
                : Lists.plus(words(event), Span.of("Send to your devices instead: /instead"));
        List<Button> buttons = offer.isPresent() && line.app.buttons() > 0
                ? List.of(new Button("Send to your devices", "/instead " + offer.get()))
                : List.of();
        int longest = buttons.isEmpty() ? line.app.longestMessage() : line.app.longestCard();
        return new Outgoing(line.splitter().split(text, longest), buttons);
    }

    /** The place moves first, so a message whose fate is unknown is not sent twice. False if another process moved it. */
    private boolean send(String conversation, Place before, Place after, Runnable sending) {
        if (!places.swap(conversation, before, after)) {
            return false;
        }
        try {
            sending.run();
        } catch (ChannelException fault) {
            if (fault.kind() == ChannelException.Kind.LATER) {
                places.swap(conversation, after, before);
                throw fault;
            }
            lost.accept(fault);
        }
        return true;
    }

    /** The id of the step that this event ends, if its files could not go to a chat. */
    private static Optional<String> offerIn(Event event, Conversation conversation) {
        return event instanceof Event.CallFinished call
                ? conversation
                        .step(call.call())
                        .filter(SendTools::offersDevices)
                        .map(Step::id)
                : Optional.empty();
    }

    private static List<Span> words(Event event) {
        if (event instanceof Event.ModelReplied reply) {
            return reply.text().isBlank() && reply.calls().isEmpty()
                    ? List.of(Span.of("The model gave an empty reply."))
                    : Markdown.spans(reply.text());
        }
        if (event instanceof Event.CallFinished call) {
            return call.result().parts().stream()
                    .filter(part -> part.kind() == Part.Kind.WARNING)
                    .map(part -> Span.of(part.text() + "\n"))
                    .toList();
        }
        if (event instanceof Event.TurnEnded end && end.status() != TurnStatus.DONE) {
            return List.of(
                    Span.of(end.failure() == null ? "Stopped." : end.failure().message()));
        }
        return List.of();
    }

    private synchronized void forgetIfAtRest(Conversation conversation, Place end) {
        if (!isBusy(conversation) && conversation.entries(end.entry()).isEmpty()) {
            forget(conversation.id());
        }
    }

    private void forget(String conversation) {
        places.remove(conversation);
        working.remove(conversation);
    }

    private void showWorking(Conversation conversation, Chat chat) {
        Work work = working.get(conversation.id());
        Instant now = rowbot.time().now();
        if (work != null && now.isAfter(work.showAgain()) && is(conversation, TurnStatus.RUNNING)) {
            working.replace(conversation.id(), work, new Work(work.incoming(), now.plus(SIGN_LASTS)));
            try {
                line.channel().showWorking(chat.id(), work.incoming());
            } catch (ChannelException onlyACourtesy) {
                working.remove(conversation.id());
            }
        }
    }

    // A message moves from the inbox to the log, so they are looked at in that order.
    boolean isBusy(Conversation conversation) {
        return hasRequest(conversation) || is(conversation, TurnStatus.RUNNING, TurnStatus.WAITING);
    }

    /** Other people's words do not count: alone, they must not start a turn. */
    private boolean hasRequest(Conversation conversation) {
        return rowbot.store().conversations().inbox(conversation.id()).stream()
                .anyMatch(mail -> mail.event() instanceof Event.MessageAdded added && added.author() != Author.GUEST);
    }

    private static boolean is(Conversation conversation, TurnStatus... statuses) {
        return conversation
                .turn()
                .filter(turn -> List.of(statuses).contains(turn.status()))
                .isPresent();
    }
}
