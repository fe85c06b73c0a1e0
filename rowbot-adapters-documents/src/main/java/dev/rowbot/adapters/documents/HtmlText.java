package dev.rowbot.adapters.documents;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** A page's title and the words that a reader sees. */
final class HtmlText {
    private HtmlText() {}

    static String of(byte[] content) throws IOException {
        Document page = Jsoup.parse(new ByteArrayInputStream(content), null, "");
        page.select("template, [hidden]").remove();
        return page.title() + "\n\n" + page.body().text();
    }
}
