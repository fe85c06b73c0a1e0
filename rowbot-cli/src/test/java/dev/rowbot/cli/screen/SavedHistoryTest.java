package dev.rowbot.cli.screen;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jline.reader.History;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedHistoryTest {
    private final List<String> warnings = new ArrayList<>();

    @TempDir
    Path folder;

    @Test
    void sessionsShareTheirMessagesWithSecretsMaskedAndControlsSpelledOut() {
        SavedHistory one = open();
        SavedHistory other = open();
        one.add("two\nlines");
        other.add("a secret\033");

        assertThat(open()).map(History.Entry::line).containsExactly("two\nlines", "a ***<U+001B>");
    }

    @Test
    void theOldestMessagesGiveWay() {
        SavedHistory history = open();
        IntStream.range(0, 6).forEach(number -> history.add(number + "x".repeat(60_000)));

        assertThat(open()).map(entry -> entry.line().charAt(0)).containsExactly('2', '3', '4', '5');
    }

    @Test
    void aDamagedFileIsReportedOnceAndLeftAlone() throws IOException {
        byte[] damaged = {(byte) 0xff};
        Files.write(folder.resolve("history"), damaged);

        SavedHistory history = open();
        history.add("still recalled");

        assertThat(history).map(History.Entry::line).containsExactly("still recalled");
        assertThat(warnings).singleElement().asString().contains("history is not UTF-8");
        assertThat(folder.resolve("history")).hasBinaryContent(damaged);
    }

    private SavedHistory open() {
        return new SavedHistory(folder.resolve("history"), line -> line.replace("secret", "***"), warnings::add);
    }
}
