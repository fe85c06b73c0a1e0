package dev.rowbot.adapters.fetch;

import dev.rowbot.domain.approval.Answer;
import dev.rowbot.domain.web.WebAddress;
import dev.rowbot.ports.web.PageFetcher;
import java.io.IOException;
import java.net.Socket;

/** Fetches over HTTP/1.1, and reads HTML with Jsoup. Neither library loads before the first page. */
public final class JsoupFetcher implements PageFetcher {
    @Override
    public Answer get(WebAddress address, Socket connection, int mostBytes) throws IOException {
        return Request.get(address, connection, mostBytes);
    }

    @Override
    public String markdown(WebAddress address, Answer html) {
        return Markdown.of(address, html);
    }
}
