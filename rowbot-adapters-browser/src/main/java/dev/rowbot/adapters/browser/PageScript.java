package dev.rowbot.adapters.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.microsoft.playwright.Frame;
import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.Page;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Calls into {@code page.js}, which gives each frame's document the functions that rowbot needs. */
final class PageScript {
    static final String SOURCE = read();

    private static final String CALL = "([name, values]) => window.__rowbot?.[name](...values)";

    private PageScript() {}

    /** A frame that has not begun to load has no document, and a call into it would wait for one. */
    static List<Frame> frames(Page page) {
        return List.copyOf(page.frames()).stream()
                .filter(frame -> !frame.isDetached() && !frame.url().isEmpty())
                .toList();
    }

    static Object call(Frame frame, String name, Object... arguments) {
        Object result = frame.evaluate(CALL, List.of(name, List.of(arguments)));
        if (result != null) {
            return result;
        }
        // A sandboxed frame ran no script as it loaded.
        frame.evaluate(SOURCE);
        return requireNonNull(frame.evaluate(CALL, List.of(name, List.of(arguments))));
    }

    static JSHandle handle(Frame frame, String name, Object... arguments) {
        return frame.evaluateHandle(CALL, List.of(name, List.of(arguments)));
    }

    private static String read() {
        try (InputStream in = requireNonNull(PageScript.class.getResourceAsStream("page.js"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
