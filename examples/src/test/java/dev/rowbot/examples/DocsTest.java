package dev.rowbot.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual honest: what it quotes has been compiled and run, and what it links to exists. */
class DocsTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern QUOTE = Pattern.compile("<!-- from (\\S+) -->\\s*```java\\n(.*?)```", Pattern.DOTALL);
    private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:|#)([^)#\\s]+)");

    static List<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyQuotedLineIsInItsSourceAndEveryLinkLeadsSomewhere(Path page) throws IOException {
        String text = Files.readString(page);

        for (Matcher quote = QUOTE.matcher(text); quote.find(); ) {
            String source = Files.readString(ROOT.resolve(quote.group(1))).replaceAll("\\s", "");
            assertThat(quote.group(2).replaceAll("// .*", "").lines())
                    .allMatch(line -> source.contains(line.replaceAll("\\s", "")));
        }
        assertThat(LINK.matcher(text.replaceAll("(?s)```.*?```|`[^`]*`", "")).results())
                .allSatisfy(
                        link -> assertThat(page.resolveSibling(link.group(1))).exists());
    }
}
