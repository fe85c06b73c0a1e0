package dev.rowbot.adapters.browser;

import static java.util.Objects.requireNonNull;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.TimeoutError;
import com.microsoft.playwright.options.WaitUntilState;
import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.web.WebAddress;
import dev.rowbot.ports.browser.BrowserSession;
import dev.rowbot.ports.browser.Control;
import dev.rowbot.ports.browser.PageView;
import dev.rowbot.ports.browser.Screenshot;
import dev.rowbot.ports.browser.Traffic;
import dev.rowbot.ports.browser.Viewport;
import dev.rowbot.ports.time.Registration;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One agent's tabs. They live in the shared, hidden Chromium, or in a visible one while the user has taken over. */
final class Session implements BrowserSession {
    private final Supplier<Chromium> hidden;
    private final Chromium.Options options;
    private final SignIns profile;
    private final SocksProxy proxy;
    private final AtomicInteger nextRef = new AtomicInteger(1);
    private volatile @Nullable Tabs tabs;
    private volatile @Nullable Tabs window;
    private Viewport viewport = Viewport.DESKTOP;

    Session(Supplier<Chromium> hidden, Chromium.Options options, SignIns profile, Traffic traffic) {
        this.hidden = hidden;
        this.options = options;
        this.profile = profile;
        this.proxy = new SocksProxy(Optional.of(traffic));
    }

    static RowbotException noPage() {
        return new RowbotException("No page is open. Open one with browser_open.");
    }

    @Override
    public synchronized Optional<String> address() {
        return agents().flatMap(open -> open.chromium.call(open::address));
    }

    @Override
    public synchronized void open(WebAddress address, boolean newTab, Predicate<WebAddress> follows) {
        Tabs open = agents().orElseGet(() -> {
            Chromium chromium = hidden.get();
            return chromium.call(() -> new Tabs(chromium, proxy, profile.load(), viewport));
        });
        tabs = open;
        Checkpoint checkpoint = open.chromium.call(() -> new Checkpoint(open.currentOrNew(newTab), follows));
        Optional<NotLoaded> first;
        try {
            first = open.chromium.call(() -> navigate(open, open.current(), address.toString()));
            Settling.await(open);
        } finally {
            if (open.chromium.isAlive()) {
                open.chromium.run(checkpoint::close);
            }
        }
        Optional<NotLoaded> failure = checkpoint
                .turnedDown()
                .map(onward -> new NotLoaded(onward, "The page leads on to another site."))
                .or(() -> first)
                .or(() -> open.chromium.call(() -> errorPage(open)));
        if (failure.isPresent()) {
            open.chromium.run(open::takeNotices);
            throw failure.get();
        }
    }

    /** A page that did load may go straight on to one that does not. */
    private static Optional<NotLoaded> errorPage(Tabs open) {
        return open.address()
                .filter(address -> address.startsWith("chrome-error:"))
                .map(error ->
                        new NotLoaded(open.activity.latestNavigation(), "The page led on to one that did not load."));
    }

    private static Optional<NotLoaded> navigate(Tabs open, Tab tab, String address) {
        try {
            tab.page.navigate(address, new Page.NavigateOptions().setWaitUntil(WaitUntilState.COMMIT));
        } catch (TimeoutError e) {
            Settling.giveUp(open);
            return Optional.of(new NotLoaded(address, "The page did not answer within 30 seconds."));
        } catch (PlaywrightException e) {
            if (!String.valueOf(e.getMessage()).contains("Download is starting")) {
                return Optional.of(new NotLoaded(open.activity.latestNavigation(), Faults.reason(e)));
            }
        }
        return Optional.empty();
    }

    @Override
    public synchronized PageView view() {
        Tabs open = agents().orElseThrow(Session::noPage);
        List<PageView.Download> downloads = open.downloads.collect();
        return look(tab -> new PageView(
                tab.page.url(), tab.page.title(), tab.outline(nextRef), open.list(), open.takeNotices(), downloads));
    }

    @Override
    public String outline() {
        return look(tab -> tab.outline(nextRef));
    }

    @Override
    public Control control(String ref) {
        return look(tab -> tab.control(ref));
    }

    @Override
    public synchronized void click(String ref, @Nullable String answer) {
        Tabs open = agents().orElseThrow(Session::noPage);
        try {
            act(tab -> {
                ElementHandle element = tab.element("clickTarget", ref);
                if (element.getAttribute("download") != null) {
                    open.activity.expect(Duration.ofSeconds(3));
                }
                open.answerNextDialog(answer);
                element.click();
            });
        } finally {
            if (answer != null && open.chromium.isAlive()) {
                open.chromium.run(() -> open.answerNextDialog(null));
            }
        }
    }

    @Override
    public void type(String ref, String text) {
        act(tab -> tab.element("find", ref).fill(text));
    }

    @Override
    public void select(String ref, String option) {
        act(tab -> tab.element("find", ref).selectOption(option));
    }

    @Override
    public void press(@Nullable String ref, String key) {
        act(tab -> {
            if (ref == null) {
                tab.page.keyboard().press(key);
            } else {
                tab.element("find", ref).press(key);
            }
        });
    }

    @Override
    public void upload(String ref, Path file) {
        act(tab -> tab.element("find", ref).setInputFiles(file));
    }

    @Override
    public void scrollTo(String ref) {
        act(tab -> tab.element("find", ref).scrollIntoViewIfNeeded());
    }

    @Override
    public void scrollBy(int screens) {
        act(tab -> {
            tab.page.mouse().move(tab.viewport().width() / 2.0, tab.viewport().height() / 2.0);
            tab.page.mouse().wheel(0, screens * 0.9 * tab.viewport().height());
            tab.page.waitForTimeout(100);
        });
    }

    @Override
    public void back() {
        act(tab -> {
            if (tab.send("Page.getNavigationHistory", Map.of())
                            .get("currentIndex")
                            .getAsInt()
                    == 0) {
                throw new RowbotException("This tab has no earlier page.");
            }
            tab.page.goBack(new Page.GoBackOptions().setWaitUntil(WaitUntilState.COMMIT));
        });
    }

    @Override
    public synchronized void switchTo(int number) {
        Tabs open = agents().orElseThrow(Session::noPage);
        act(tab -> open.switchTo(number));
    }

    @Override
    public void closeTab() {
        act(tab -> tab.page.close());
    }

    @Override
    public synchronized void resize(Viewport size) {
        if (!size.equals(viewport)) {
            agents().ifPresent(open -> {
                open.chromium.run(() -> open.resize(size));
                Settling.await(open);
            });
            viewport = size;
        }
    }

    @Override
    public Screenshot screenshot(boolean wholePage) {
        return look(tab -> new Camera(tab).covered(wholePage));
    }

    @Override
    public Registration film(Consumer<Optional<byte[]>> frames) {
        return new Film(() -> Optional.ofNullable(tabs).filter(open -> open.chromium.isAlive()), frames).start();
    }

    @Override
    public synchronized void takeOver() {
        if (isTakenOver()) {
            return;
        }
        Optional<String> address = agents().map(Tabs::lastAddress).filter(last -> !last.isEmpty());
        var visible = new Chromium(options, true);
        try {
            closeTabs();
            window = visible.call(() -> {
                var shown = new Tabs(visible, proxy, profile.load(), null);
                Tab tab = shown.currentOrNew(false);
                address.ifPresent(page -> navigate(shown, tab, page));
                return shown;
            });
        } catch (RuntimeException e) {
            visible.close();
            throw e;
        }
    }

    @Override
    public synchronized void handBack() {
        closeWindow().flatMap(WebAddress::of).ifPresent(address -> open(address, false, onward -> true));
    }

    @Override
    public boolean isTakenOver() {
        Tabs shown = window;
        return shown != null && shown.chromium.isAlive() && !shown.isEmpty();
    }

    @Override
    public void close() {
        try (proxy) {
            closeWindow();
            closeTabs();
        }
    }

    /** The tabs, if there are any that the agent may use. */
    private Optional<Tabs> agents() {
        if (isTakenOver()) {
            throw new RowbotException("The user has taken over the browser. Wait until they hand it back.");
        }
        handBack();
        return Optional.ofNullable(tabs).filter(open -> open.chromium.isAlive());
    }

    private synchronized <T> T look(Function<Tab, T> work) {
        Tabs open = agents().orElseThrow(Session::noPage);
        if (open.chromium.call(open.activity::isNavigating)) {
            Settling.await(open);
        }
        return open.chromium.call(() -> work.apply(open.current()));
    }

    private synchronized void act(Consumer<Tab> work) {
        look(tab -> {
            try {
                work.accept(tab);
            } catch (TimeoutError e) {
                // Then it was done, and only the page that follows is slow.
                if (!String.valueOf(e.getMessage()).contains("waiting for scheduled navigations")) {
                    throw e;
                }
            }
            return true;
        });
        Settling.await(requireNonNull(tabs));
    }

    private void closeTabs() {
        Tabs open = tabs;
        tabs = null;
        if (open != null) {
            save(open);
        }
    }

    private Optional<String> closeWindow() {
        Tabs shown = window;
        window = null;
        if (shown == null) {
            return Optional.empty();
        }
        try (Chromium visible = shown.chromium) {
            save(shown);
        }
        return Optional.of(shown.lastAddress());
    }

    private void save(Tabs open) {
        if (open.chromium.isAlive()) {
            open.chromium.run(() -> open.close(profile));
        }
    }
}
