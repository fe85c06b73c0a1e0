package dev.rowbot.ports.browser;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.web.WebAddress;
import dev.rowbot.ports.time.Registration;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One agent's tabs. An action returns once the page has settled. References come from {@link #view}, and are never used
 * twice. Whatever needs a page throws while there is none, or while the user has taken over. Thread-safe.
 */
public interface BrowserSession extends AutoCloseable {
    /** A page could not be loaded. */
    final class NotLoaded extends RowbotException {
        private final String address;

        public NotLoaded(String address, String message) {
            super(message);
            this.address = address;
        }

        /** Where it failed, after any redirects. */
        public String address() {
            return address;
        }
    }

    /** The current tab's address, if a page is open. */
    Optional<String> address();

    /**
     * Loads a page.
     *
     * @param follows asked, on any thread, before a redirect or a script takes the tab to an address while it loads
     * @throws NotLoaded if it failed, or with the address that {@code follows} turned down, to which nothing was sent
     */
    void open(WebAddress address, boolean newTab, Predicate<WebAddress> follows);

    PageView view();

    /** Only the outline of {@link #view}, which keeps its notices and downloads for the next view. */
    String outline();

    /** Looks at an element without touching it, or throws that the reference is stale. */
    Control control(String ref);

    /** A confirm or prompt dialog that follows is accepted with {@code answer}, or dismissed if that is null. */
    void click(String ref, @Nullable String answer);

    /** Replaces a field's text. */
    void type(String ref, String text);

    void select(String ref, String option);

    /** Presses a key such as {@code Enter} or {@code Control+a} on an element, or else on the page. */
    void press(@Nullable String ref, String key);

    void upload(String ref, Path file);

    void scrollTo(String ref);

    /** Scrolls down by a number of screens, or up if it is negative. */
    void scrollBy(int screens);

    void back();

    /** Tabs are counted from 1. */
    void switchTo(int tab);

    void closeTab();

    /** Applies to every tab, now and later. */
    void resize(Viewport viewport);

    /** A picture with every secret field covered. */
    Screenshot screenshot(boolean wholePage);

    /**
     * Hands over a JPEG of the current tab whenever it has changed, about ten times a second. It hands over nothing in
     * its place while any frame has a secret field, the user has taken over, or no page is open.
     */
    Registration film(Consumer<Optional<byte[]>> frames);

    /** Reopens the current page in a visible window, for the user. */
    void takeOver();

    /** Closes the window, keeps its sign-ins, and reopens its page for the agent. Closing the window does the same. */
    void handBack();

    boolean isTakenOver();

    /** Saves the sign-ins to the profile and closes the tabs. */
    @Override
    void close();
}
