package dev.rowbot.features.browser;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.tool.ToolOutcome;
import dev.rowbot.domain.tool.ToolResult;
import dev.rowbot.domain.web.Site;
import dev.rowbot.domain.web.WebAddress;
import dev.rowbot.domain.web.Zone;
import dev.rowbot.engine.tool.CallContext;
import dev.rowbot.engine.tool.Tool;
import dev.rowbot.features.web.AddressPolicy;
import dev.rowbot.features.web.Barred;
import dev.rowbot.ports.browser.Browser;
import dev.rowbot.ports.browser.BrowserSession;
import dev.rowbot.ports.file.Disk;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code browser_open}. */
final class OpenPage {
    record Arguments(String url, @Nullable Boolean newTab) {}

    private final Browser browser;
    private final AddressPolicy policy;
    private final Visits visits;
    private final Disk disk;

    OpenPage(Browser browser, AddressPolicy policy, Visits visits, Disk disk) {
        this.browser = browser;
        this.policy = policy;
        this.visits = visits;
        this.disk = disk;
    }

    Tool<Arguments> tool() {
        return Tool.named("browser_open", Arguments.class)
                .description("Opens a site or a local app in your browser, and returns a snapshot.")
                .action((in, context) -> policy.opening(in.url(), context))
                .run((in, call) ->
                        BrowserDownload.unlessInstalled(browser, call).orElseGet(() -> run(in, call)));
    }

    private ToolOutcome run(Arguments in, CallContext call) {
        WebAddress address = WebAddress.parse(in.url());
        Visit visit = visits.of(call.conversation(), call.root());
        policy.admit(address.site(), call);
        visit.session.resize(TakeScreenshot.viewport(call));
        visit.focus = null;
        if (!visit.session
                .address()
                .flatMap(WebAddress::of)
                .filter(at -> wasRedirectedTo(at, address, call))
                .isPresent()) {
            Optional<ToolOutcome> failure = load(visit, address, Objects.equals(in.newTab(), true), call);
            if (failure.isPresent()) {
                return failure.get();
            }
        }
        Optional<Action> onward = visit.session
                .address()
                .flatMap(WebAddress::of)
                .filter(at -> !at.site().target().equals(address.site().target()))
                .map(at -> redirect(at, address, call))
                .filter(action -> !call.cleared(action));
        return onward.isPresent()
                ? new ToolOutcome.Needs(onward.get())
                : visit.snapshot(new OwnFiles(disk, call), "", null);
    }

    private boolean wasRedirectedTo(WebAddress at, WebAddress asked, CallContext call) {
        return !at.site().target().equals(asked.site().target()) && call.cleared(redirect(at, asked, call));
    }

    /** The page has loaded by now. The gate still decides whether the model reads it, so the user's rules hold. */
    private Action redirect(WebAddress at, WebAddress asked, CallContext call) {
        return policy.opening(at, policy.isKnown(asked, call), call);
    }

    private Optional<ToolOutcome> load(Visit visit, WebAddress address, boolean newTab, CallContext call) {
        visit.traffic.takeTroubles();
        visit.traffic.opening(address.site());
        try {
            visit.session.open(address, newTab);
            return Optional.empty();
        } catch (BrowserSession.NotLoaded e) {
            if (newTab) {
                visit.session.closeTab();
            }
            Site site = WebAddress.of(e.address()).orElse(address).site();
            IOException trouble = visit.traffic.takeTroubles().get(site);
            if (!(trouble instanceof Barred barred)) {
                return Optional.of(ToolResult.failure(String.valueOf((trouble == null ? e : trouble).getMessage())));
            }
            if (barred.asks() && !site.equals(address.site()) && address.site().zone() == Zone.PUBLIC) {
                return Optional.of(new ToolOutcome.Needs(
                        Barred.always(site, AddressPolicy.NOT_FROM_THE_WEB).action()));
            }
            return policy.admit(site, call)
                    ? load(visit, address, newTab, call)
                    : Optional.of(new ToolOutcome.Needs(barred.action()));
        } finally {
            visit.traffic.opening(null);
        }
    }
}
