package dev.rowbot.adapters.browser;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Request;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a session's pages are still waiting for. Only for the browser's thread. */
final class Activity {
    private static final Set<String> AWAITED = Set.of("document", "script", "stylesheet", "fetch", "xhr");

    /** A request that takes longer is probably a stream or a long poll. */
    private static final Duration AWAITED_FOR = Duration.ofSeconds(2);

    private final Map<Request, Long> requests = new HashMap<>();
    private @Nullable Request navigation;
    private String latestNavigation = "";
    private long expectedUntil = System.nanoTime();

    void follow(BrowserContext context) {
        context.onRequest(request -> {
            if (AWAITED.contains(request.resourceType())) {
                requests.put(request, System.nanoTime() + AWAITED_FOR.toNanos());
            }
            if (loadsATab(request)) {
                navigation = request;
                latestNavigation = request.url();
            }
        });
        context.onResponse(response -> {
            boolean redirects =
                    response.status() / 100 == 3 && response.headers().containsKey("location");
            if (response.request().equals(navigation) && !redirects) {
                navigation = null;
            }
        });
        context.onRequestFinished(requests::remove);
        context.onRequestFailed(request -> {
            requests.remove(request);
            if (request.equals(navigation)) {
                navigation = null;
            }
            if (loadsATab(request)) {
                // A download or an error page comes next.
                expect(Duration.ofMillis(300));
            }
        });
    }

    private static boolean loadsATab(Request request) {
        try {
            return request.isNavigationRequest() && request.frame().parentFrame() == null;
        } catch (PlaywrightException aNewTabHasNoFrameYet) {
            return true;
        }
    }

    /** Whether a tab waits for its next page. A script sent to it would wait as well. */
    boolean isNavigating() {
        return navigation != null;
    }

    void giveUpNavigation() {
        navigation = null;
    }

    /** Where the latest attempt to load a page got to, after its redirects. */
    String latestNavigation() {
        return latestNavigation;
    }

    /** Keeps the pages from counting as settled until a new tab or a download has {@link #arrived}, or the time is up. */
    void expect(Duration limit) {
        expectedUntil = System.nanoTime() + limit.toNanos();
    }

    void arrived() {
        expectedUntil = System.nanoTime();
    }

    boolean isIdle() {
        long now = System.nanoTime();
        requests.values().removeIf(until -> now - until > 0);
        return requests.isEmpty() && now - expectedUntil >= 0;
    }
}
