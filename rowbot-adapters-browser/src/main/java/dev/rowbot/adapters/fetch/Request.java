package dev.rowbot.adapters.fetch;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.web.Site;
import dev.rowbot.domain.web.WebAddress;
import dev.rowbot.ports.web.PageFetcher.Answer;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.SSLSocket;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.jsoup.nodes.Document;

/** One GET request over a socket that is already connected, so that no client library resolves the name again. */
final class Request {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private Request() {}

    static Answer get(WebAddress address, Socket socket, int mostBytes) throws IOException {
        var request = new BasicClassicHttpRequest("GET", null, null, address.path());
        request.addHeader("Host", address.authority());
        request.addHeader("User-Agent", "Mozilla/5.0 (compatible; rowbot)");
        request.addHeader("Accept", "text/markdown, text/html;q=0.9, */*;q=0.8");
        request.addHeader("Accept-Encoding", "gzip");
        request.addHeader("Connection", "close");
        var connection = new DefaultBHttpClientConnection(Http1Config.custom()
                .setMaxHeaderCount(200)
                .setMaxLineLength(65_536)
                .build());
        connection.bind(address.secure() ? secured(address.site(), socket) : socket);
        try {
            // Closing the response would read an endless body to its end. The caller closes the socket instead.
            return answer(
                    address,
                    new HttpRequestExecutor().execute(request, connection, HttpCoreContext.create()),
                    mostBytes);
        } catch (HttpException e) {
            throw new IOException("it does not speak HTTP.", e);
        }
    }

    // Left to the first write, a failed handshake would lose its reason.
    private static Socket secured(Site site, Socket socket) throws IOException {
        SSLSocket tls = Tls.to(site, socket);
        tls.startHandshake();
        return tls;
    }

    private static Answer answer(WebAddress address, ClassicHttpResponse response, int mostBytes) throws IOException {
        Optional<String> redirect = Optional.ofNullable(response.getFirstHeader("Location"))
                .filter(header -> REDIRECTS.contains(response.getCode()))
                .map(header -> absolute(address, header));
        HttpEntity entity = response.getEntity();
        if (redirect.isPresent() || entity == null) {
            return new Answer(response.getCode(), redirect, "", Optional.empty(), new byte[0]);
        }
        InputStream content = entity.getContent();
        byte[] body = ("gzip".equalsIgnoreCase(entity.getContentEncoding()) ? new GZIPInputStream(content) : content)
                .readNBytes(mostBytes + 1);
        if (body.length > mostBytes) {
            throw new RowbotException(address + " is larger than " + (mostBytes >> 20) + " MB, the most that is read.");
        }
        Optional<ContentType> type = Optional.ofNullable(ContentType.parseLenient(entity.getContentType()));
        return new Answer(
                response.getCode(),
                redirect,
                type.map(known -> known.getMimeType().toLowerCase(Locale.ROOT)).orElse(""),
                type.map(ContentType::getCharset),
                body);
    }

    private static String absolute(WebAddress base, Header location) {
        String resolved = new Document(base.toString())
                .appendElement("a")
                .attr("href", location.getValue())
                .absUrl("href");
        return resolved.isEmpty() ? location.getValue() : resolved;
    }
}
