package dev.rowbot.engine;

import static java.util.Objects.requireNonNull;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Target;
import dev.rowbot.domain.agent.Profile;
import dev.rowbot.domain.conversation.CallState;
import dev.rowbot.domain.conversation.ConversationState;
import dev.rowbot.domain.conversation.Progress;
import dev.rowbot.domain.conversation.Setup;
import dev.rowbot.domain.conversation.TurnState;
import dev.rowbot.domain.model.Usage;
import dev.rowbot.domain.place.Places;
import dev.rowbot.domain.secret.SecretMask;
import dev.rowbot.engine.tool.AgentStatus;
import dev.rowbot.engine.tool.CallContext;
import dev.rowbot.engine.tool.Toolset;
import dev.rowbot.ports.time.StopSignal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a tool sees of the call that it is running. */
final class RunningCall implements CallContext {
    private final Scope scope;
    private final Toolbox toolbox;
    private final CallState call;
    private final Action action;
    private final StopSignal stop;

    RunningCall(Scope scope, Toolbox toolbox, CallState call, Action action, StopSignal stop) {
        this.scope = scope;
        this.toolbox = toolbox;
        this.call = call;
        this.action = action;
        this.stop = stop;
    }

    @Override
    public String callId() {
        return call.id();
    }

    @Override
    public Optional<String> approver() {
        return Optional.ofNullable(call.step().clearance().by());
    }

    @Override
    public Action action() {
        return action;
    }

    @Override
    public boolean cleared(Action needed) {
        Action masked = mask().mask(needed);
        return call.hasCleared(masked)
                || masked.sameAs(requireNonNull(call.step().action()));
    }

    @Override
    public StopSignal stop() {
        return stop;
    }

    @Override
    public void progress(String text) {
        String clean = scope.clean(text);
        scope.journal.progress(
                new Progress.Output(call.id(), clean.substring(0, clean.length() - mask().unfinished(clean))));
    }

    @Override
    public void keep(String key, @Nullable String value) {
        scope.journal.keep(key, value);
    }

    @Override
    public void keepWithRoot(String key, @Nullable String value) {
        scope.rootJournal.keep(key, value);
    }

    @Override
    public AgentStatus agent() {
        Optional<TurnState> turn = scope.journal.read(ConversationState::turn);
        return new AgentStatus(
                scope.level(),
                toolbox.groups(),
                scope.engine.setup.toolsets(),
                toolbox.texts(Toolset::report),
                turn.map(TurnState::responses).orElse(0),
                turn.map(TurnState::usage).orElse(Usage.NONE));
    }

    @Override
    public String conversation() {
        return scope.conversation();
    }

    @Override
    public String root() {
        return scope.root();
    }

    @Override
    public Map<String, String> attributes() {
        return scope.attributes();
    }

    @Override
    public List<String> ownerMessages() {
        return scope.ownerMessages();
    }

    @Override
    public boolean seesImages() {
        return scope.seesImages();
    }

    @Override
    public Setup setup() {
        return scope.setup();
    }

    @Override
    public List<Profile> profiles() {
        return scope.profiles();
    }

    @Override
    public Places places() {
        return scope.places();
    }

    @Override
    public Path files() {
        return scope.files();
    }

    @Override
    public Path resolve(String path) {
        return scope.resolve(path);
    }

    @Override
    public boolean mayRead(Path file) {
        return scope.mayRead(file);
    }

    @Override
    public Predicate<Target> denied() {
        return scope.denied();
    }

    @Override
    public Optional<String> note(String key) {
        return scope.note(key);
    }

    @Override
    public Optional<String> rootNote(String key) {
        return scope.rootNote(key);
    }

    @Override
    public SecretMask mask() {
        return scope.mask();
    }
}
