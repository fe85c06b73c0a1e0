package dev.rowbot.cli.screen;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileEscapesTest {
    private final byte[] png = Arrays.copyOf(HexFormat.of().parseHex("89504e470d0a1a0a"), 4_000);

    @TempDir
    Path folder;

    @Test
    void kittyGetsThePictureInChunks() throws IOException {
        String shown = shown("a.png", png, Map.of("TERM", "xterm-kitty"));

        List<String> chunks = Pattern.compile("\u001B_G[^;]*;([^\u001B]*)")
                .matcher(shown)
                .results()
                .map(chunk -> chunk.group(1))
                .toList();
        assertThat(chunks).hasSize(2).allMatch(chunk -> chunk.length() <= 4_096);
        assertThat(Base64.getDecoder().decode(String.join("", chunks))).isEqualTo(png);
        assertThat(shown).containsSubsequence("a=T,f=100", "m=1;", "m=0;");
    }

    @Test
    void itermGetsItInOnePiece() throws IOException {
        assertThat(shown("a.png", png, Map.of("TERM_PROGRAM", "iTerm.app")))
                .contains("]1337;File=inline=1")
                .endsWith(Base64.getEncoder().encodeToString(png) + "\u0007");
    }

    @Test
    void anywhereElseItIsALinkWhoseNameStaysText() throws IOException {
        String link = "\u001B]8;;file://" + folder + "/a%20%1B%07.png\u001B\\Saved\u001B]8;;\u001B\\";

        assertThat(shown("a \u001B\u0007.png", png, Map.of("TERM", "xterm"))).isEqualTo(link);
        assertThat(shown("a \u001B\u0007.png", png, Map.of("TERM", "tmux-256color", "LC_TERMINAL", "iTerm2")))
                .isEqualTo(link);
        assertThat(shown("a \u001B\u0007.png", new byte[9], Map.of("TERM", "xterm-kitty")))
                .isEqualTo(link);
    }

    private String shown(String name, byte[] content, Map<String, String> variables) throws IOException {
        return new FileEscapes(variable -> Optional.ofNullable(variables.get(variable)))
                .of("Saved", Files.write(folder.resolve(name), content).toFile());
    }
}
