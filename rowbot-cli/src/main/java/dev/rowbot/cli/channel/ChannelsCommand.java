package dev.rowbot.cli.channel;

import dev.rowbot.adapters.channels.ChatService;
import dev.rowbot.cli.console.Console;
import dev.rowbot.cli.console.Invocation;
import dev.rowbot.cli.console.Output;
import dev.rowbot.cli.console.SecretInput;
import dev.rowbot.cli.console.Table;
import dev.rowbot.cli.console.UsageException;
import dev.rowbot.cli.setting.Setting;
import dev.rowbot.cli.setting.Settings;
import dev.rowbot.domain.web.Proxies;
import dev.rowbot.engine.json.Json;
import dev.rowbot.features.channel.Channels;
import dev.rowbot.features.channel.Pairing;
import dev.rowbot.ports.secret.Secrets;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Talk to rowbot in Telegram, Slack, Discord, WhatsApp or SMS, while rowbot serve runs.",
        footer = {"%nExamples:", "  rowbot channels add telegram", "  rowbot channels pair telegram"})
final class ChannelsCommand {
    private record Row(ChatService service, boolean setUp, Optional<String> owner) {
        String status() {
            return !setUp ? "not set up" : owner.isPresent() ? "paired" : "not paired";
        }
    }

    private final Provider<Channels> channels;
    private final Provider<Secrets> secrets;
    private final Settings settings;
    private final SecretInput input;
    private final Invocation invocation;
    private final Console console;

    @Inject
    ChannelsCommand(
            Provider<Channels> channels,
            Provider<Secrets> secrets,
            Settings settings,
            SecretInput input,
            Invocation invocation,
            Console console) {
        this.channels = channels;
        this.secrets = secrets;
        this.settings = settings;
        this.input = input;
        this.invocation = invocation;
        this.console = console;
    }

    @Command(description = "List the chat apps, and who is paired in each.")
    void list(@Mixin Output output) {
        output.list(
                Stream.of(ChatService.values())
                        .map(service -> new Row(
                                service,
                                isSetUp(service),
                                pairing(service).owner().map(Pairing.Owner::name)))
                        .toList(),
                row -> Json.object(
                        "name", row.service().app().name(),
                        "setUp", row.setUp(),
                        "paired", row.owner().isPresent(),
                        "owner", row.owner().orElse(null)),
                new Table<Row>("")
                        .column("NAME", row -> row.service().app().name())
                        .column("STATUS", Row::status)
                        .column("OWNER", row -> row.owner().orElse("")));
    }

    @Command(
            description =
                    "Set an app up: check its credentials, typed unseen or piped in one a line, and keep them with the secrets.")
    void add(
            @Parameters(index = "0", paramLabel = "NAME") String name,
            @Parameters(index = "1..*", hidden = true) @Nullable List<String> mistakenToken)
            throws IOException {
        if (mistakenToken != null) {
            throw new UsageException(
                    "Give only the app's name, then type or pipe in the token: an argument stays in the shell's history.");
        }
        ChatService service = service(name);
        console.note(service.steps());
        Map<String, String> given = credentials(service);
        String bot = service.open(
                        settings.get(ChannelsFeature.address(service)), new Proxies(invocation.environment()), given)
                .identify();
        given.forEach(secrets.get()::put);
        console.print(service.app().label() + " is set up as " + bot + ", and answers while rowbot serve runs."
                + (pairing(service).owner().isPresent()
                        ? ""
                        : " Next: rowbot channels pair " + service.app().name()));
    }

    /** From their variables, and the rest from the user. */
    private Map<String, String> credentials(ChatService service) throws IOException {
        List<String> wanted = service.credentials().stream()
                .filter(name -> invocation.variable(name).isEmpty())
                .toList();
        Iterator<String> typed = input.readEach(wanted).iterator();
        Map<String, String> given = new LinkedHashMap<>();
        for (String name : service.credentials()) {
            String value = invocation.variable(name).orElseGet(() -> typed.hasNext() ? typed.next() : "");
            if (value.isBlank()) {
                throw new UsageException(name + " is missing. Set the variable, or pipe in one a line: "
                        + String.join(", ", wanted) + ".");
            }
            given.put(name, value.strip());
        }
        return given;
    }

    @Command(description = "Print a code. Whoever sends it to the bot within an hour becomes its owner.")
    void pair(@Parameters(paramLabel = "NAME") String name, @Mixin Output output) {
        ChatService service = service(name);
        Pairing.Code code = pairing(service).newCode();
        output.result(Json.object("code", code.text(), "expires", code.expires().toString()), code.text());
        console.note("Within an hour, and while rowbot serve runs, send this to the bot in a private chat: "
                + (service == ChatService.SLACK ? "!" : "/") + "pair " + code.text());
        if (!isSetUp(service)) {
            console.note(service.app().label() + " is not set up here. Run: rowbot channels add "
                    + service.app().name());
        }
        pairing(service)
                .lockedUntil()
                .ifPresent(
                        until -> console.note("Too many wrong codes were sent, so no code works until " + until + "."));
    }

    @Command(description = "Forget an app's credentials and its owner. Its conversations stay.")
    void remove(@Parameters(paramLabel = "NAME") String name) {
        ChatService service = service(name);
        pairing(service).reset();
        service.credentials().forEach(secrets.get()::remove);
        console.print(service.app().label() + " is unpaired, and its stored credentials are removed.");
        if (isSetUp(service)) {
            console.note("It is still set up by variables: " + String.join(", ", service.credentials()) + ".");
        }
    }

    private boolean isSetUp(ChatService service) {
        return service.missingFrom(secrets.get()).isEmpty();
    }

    private Pairing pairing(ChatService service) {
        return channels.get().pairing(service.app().name());
    }

    private static ChatService service(String name) {
        List<String> names = Stream.of(ChatService.values())
                .map(service -> service.app().name())
                .toList();
        return ChatService.named(Setting.oneOf(names, name));
    }
}
