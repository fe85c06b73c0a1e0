package dev.rowbot.adapters.browser;

import com.microsoft.playwright.PlaywrightException;
import java.time.Duration;
import java.util.Map;

/** Waits until a page has loaded and stopped changing, in short looks that leave the browser's thread to others. */
final class Settling {
    private static final long PAUSE_MILLIS = 30;
    private static final int LOOKS_AT_AN_ANIMATION = 12;
    private static final Duration LOADING = Duration.ofSeconds(5);
    private static final Duration NAVIGATION = Duration.ofSeconds(30);
    private static final String BUSY = "";
    private static final String NAVIGATING = "navigating";

    private Settling() {}

    static void await(Tabs tabs) {
        long start = System.nanoTime();
        long arrived = start;
        String before = BUSY;
        int looks = 0;
        while (looks < LOOKS_AT_AN_ANIMATION && System.nanoTime() - arrived < LOADING.toNanos()) {
            String now = tabs.chromium.call(() -> state(tabs));
            if (now.equals(NAVIGATING)) {
                arrived = System.nanoTime();
                if (arrived - start > NAVIGATION.toNanos()) {
                    tabs.chromium.run(() -> giveUp(tabs));
                    return;
                }
            } else if (!now.equals(BUSY)) {
                if (now.equals(before)) {
                    return;
                }
                looks++;
            }
            before = now;
            Waiting.pause(PAUSE_MILLIS);
        }
    }

    static void giveUp(Tabs tabs) {
        tabs.current().send("Page.stopLoading", Map.of());
        tabs.activity.giveUpNavigation();
        tabs.notice("The next page did not answer within " + NAVIGATION.toSeconds() + " seconds.");
    }

    private static String state(Tabs tabs) {
        tabs.chromium.hearEvents();
        if (tabs.isEmpty()) {
            return "closed";
        }
        if (tabs.activity.isNavigating()) {
            return NAVIGATING;
        }
        try {
            Object state = PageScript.call(tabs.current().page.mainFrame(), "state", "");
            return tabs.activity.isIdle() ? state.toString() : BUSY;
        } catch (PlaywrightException replacedMeanwhile) {
            return BUSY;
        }
    }
}
