package dev.rowbot.domain.conversation;

import static java.util.Objects.requireNonNull;

import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.approval.Grant;
import dev.rowbot.domain.approval.ReviewRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A conversation as its log leaves it. Each event costs the same however long the log is. Not thread-safe. */
public final class ConversationState {
    private final Map<String, CallState> calls = new LinkedHashMap<>();
    private final Set<String> submitted = new HashSet<>();
    private final Map<String, String> notes = new HashMap<>();
    private final List<Grant> grants = new ArrayList<>();
    private final List<String> ownerMessages = new ArrayList<>();
    private final History history = new History();
    private List<CallState> open = List.of();
    private long number;
    private @Nullable ApprovalLevel level;
    private @Nullable TurnState turn;

    public void apply(Entry entry) {
        number = entry.number();
        Event event = entry.event();
        if (turn != null) {
            turn.apply(entry);
        }
        Optional<String> subject = CallState.subjectOf(event);
        if (subject.isPresent()) {
            requireNonNull(calls.get(subject.get())).apply(event);
            closeFinishedReply();
        } else if (event instanceof Event.TurnStarted started) {
            turn = new TurnState(started.setup(), entry.at());
        } else if (event instanceof Event.MessageAdded added) {
            add(added);
        } else if (event instanceof Event.ModelReplied replied) {
            history.add(replied);
            open = replied.calls().stream().map(this::track).toList();
            open.forEach(requireNonNull(turn)::add);
        } else if (event instanceof Event.CallSubmitted direct) {
            submitted.add(track(direct.call()).id());
        } else if (event instanceof Event.LevelChanged changed) {
            level = changed.level();
        } else if (event instanceof Event.Granted granted) {
            grants.add(granted.grant());
        } else if (event instanceof Event.Noted noted) {
            notes.compute(noted.key(), (key, old) -> noted.value());
        } else if (event instanceof Event.ResultsShrunk shrunk) {
            history.shrink(shrunk.messages());
        } else if (event instanceof Event.Compacted compacted) {
            history.compact(compacted.messages(), compacted.summary());
        }
    }

    private CallState track(Call call) {
        var state = new CallState(call);
        calls.put(call.id(), state);
        return state;
    }

    private void add(Event.MessageAdded added) {
        history.add(added);
        if (added.author() == Author.OWNER && !added.text().isBlank()) {
            ownerMessages.add(added.text());
        }
    }

    // Child agents finish in any order, but the model gets the results in the order of its calls.
    private void closeFinishedReply() {
        if (open.stream().allMatch(call -> call.status().finished())) {
            open.forEach(call -> history.add(call.message()));
            open = List.of();
        }
    }

    /** The number of the last entry applied. */
    public long number() {
        return number;
    }

    /** The level that was last set, if one was. */
    public Optional<ApprovalLevel> level() {
        return Optional.ofNullable(level);
    }

    public Optional<TurnState> turn() {
        return Optional.ofNullable(turn);
    }

    public History history() {
        return history;
    }

    /** The calls of the latest reply that have no result yet, in order. */
    public List<CallState> openCalls() {
        return open.stream().filter(call -> !call.status().finished()).toList();
    }

    public Optional<CallState> call(String id) {
        return Optional.ofNullable(calls.get(id));
    }

    /** Whether the call was handed to the gate directly, outside any turn. */
    public boolean wasSubmitted(String id) {
        return submitted.contains(id);
    }

    public List<CallState> submittedAndWaiting() {
        return calls.values().stream()
                .filter(call -> call.status() == StepStatus.WAITING && wasSubmitted(call.id()))
                .toList();
    }

    /** Every step of every turn, and those handed to the gate directly, oldest first. */
    public List<Step> steps() {
        return calls.values().stream().map(CallState::step).toList();
    }

    public List<Grant> grants() {
        return List.copyOf(grants);
    }

    /** The owner's latest few messages. */
    public List<String> ownerMessages() {
        return List.copyOf(ownerMessages.subList(
                Math.max(0, ownerMessages.size() - ReviewRequest.MESSAGES), ownerMessages.size()));
    }

    public List<String> allOwnerMessages() {
        return List.copyOf(ownerMessages);
    }

    public Optional<String> note(String key) {
        return Optional.ofNullable(notes.get(key));
    }
}
