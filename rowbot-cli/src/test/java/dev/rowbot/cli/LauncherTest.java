package dev.rowbot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real launcher in a small source tree, with stand-ins for Maven and Java that record how they were called. */
class LauncherTest {
    @TempDir
    Path folder;

    private Path root;
    private Path source;

    @BeforeEach
    void createTree() throws IOException {
        root = folder.toRealPath().resolve("a tree");
        source = write(root.resolve("rowbot-cli/src/main/Main.java"), "one");
        for (String file : List.of("pom.xml", "rowbot-cli/pom.xml", ".mvn/jvm.config")) {
            write(root.resolve(file), "");
        }
        for (String script : List.of("rowbot", "scripts/build", "scripts/java-options")) {
            write(root.resolve(script), Files.readString(Path.of("..", script)));
        }
        write(folder.resolve("bin/mvn"), """
                #!/bin/bash
                cat; echo building; echo >> "$HOME/builds"
                ! grep -q broken rowbot-cli/src/main/Main.java || exit 1
                for word; do [[ $word != -Drowbot.lib=* ]] || cp -r rowbot-cli/src/main "${word#*=}"; done
                """);
        write(folder.resolve("bin/java"), """
                #!/bin/bash
                [[ $* != *-Xshare:dump* ]] || echo >> "$HOME/archives"
                [[ $* == *cli.Main* ]] || exit 0
                while [[ $1 != -cp ]]; do shift; done
                lib=${2%/*}; shift 3
                echo "started"; input=$(readlink /proc/$$/fd/0 | grep -v pipe; cat); echo "$(cat "$lib/Main.java") [$*] $input"
                """);
    }

    @Test
    void itBuildsOnceThroughALinkAndKeepsTheStreamsClean() throws IOException {
        Path link = Files.createSymbolicLink(
                folder.resolve("link"), folder.toRealPath().relativize(root.resolve("rowbot")));

        List<Process> both = List.of(start(link), start(link));

        assertThat(both).allSatisfy(process -> assertThat(finish(process)).isEqualTo("one [run a  b] piped"));
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void itBuildsAgainOnlyWhenASourceReallyChanged() throws IOException {
        run();
        write(source, "one");
        run();
        assertThat(builds()).isEqualTo(1);

        Files.setLastModifiedTime(write(source, "two"), FileTime.fromMillis(0));

        assertThat(run()).startsWith("two");
    }

    @Test
    void aMovedTreeRunsWithoutMaven() throws IOException {
        run();
        Files.delete(folder.resolve("bin/mvn"));
        root = Files.move(root, folder.resolve("moved"));

        assertThat(run()).startsWith("one");
    }

    @Test
    void aRunningCommandKeepsItsBuildWhileOtherOldOnesGo() throws IOException {
        Process running = start(root.resolve("rowbot"));
        assertThat(running.getInputStream().readNBytes(8)).asString().isEqualTo("started\n");

        for (String version : List.of("two", "three", "four")) {
            write(source, version);
            run();
        }

        assertThat(root.resolve(".build").toFile().list((parent, name) -> name.startsWith("build-")))
                .hasSize(3);
        assertThat(finish(running)).startsWith("one");
    }

    @Test
    void aFailedBuildRunsNothingAndBlocksNoLaterOne() throws IOException {
        run();
        write(source, "broken");
        Process failed = start(root.resolve("rowbot"));
        assertThat(failed.onExit().join().exitValue()).isEqualTo(1);
        assertThat(failed.getInputStream()).isEmpty();

        write(source, "two");

        assertThat(run()).startsWith("two");
    }

    @Test
    void aReleaseNeedsNoMavenAndArchivesItsClassesAgainOnlyWhenReplaced() throws IOException {
        Files.delete(folder.resolve("bin/mvn"));
        write(root.resolve("lib/rowbot.jar"), "");
        write(root.resolve("lib/Main.java"), "released");

        assertThat(List.of(run(), run())).allMatch(output -> output.startsWith("released"));
        assertThat(Files.readAllLines(folder.resolve("archives"))).hasSize(1);

        Files.setLastModifiedTime(root.resolve("lib"), FileTime.fromMillis(0));
        run();

        assertThat(Files.readAllLines(folder.resolve("archives"))).hasSize(2);
        assertThat(root.toFile().list((parent, name) -> name.startsWith("jvm"))).hasSize(1);
    }

    @Test
    void aClosedInputReadsAsEmpty() throws IOException {
        Path closing = write(folder.resolve("closing"), "#!/bin/bash\nexec '" + root.resolve("rowbot") + "' <&-");

        assertThat(start(closing).getInputStream()).asString(UTF_8).endsWith("one [] /dev/null\n");
    }

    private String run() throws IOException {
        return finish(start(root.resolve("rowbot")));
    }

    private Process start(Path launcher) throws IOException {
        var command =
                new ProcessBuilder(launcher.toString(), "run", "a  b").redirectError(ProcessBuilder.Redirect.DISCARD);
        command.environment().clear();
        command.environment()
                .putAll(Map.of("PATH", folder.resolve("bin") + ":/usr/bin:/bin", "HOME", folder.toString()));
        return command.start();
    }

    private static String finish(Process process) throws IOException {
        try (OutputStream input = process.getOutputStream()) {
            input.write("piped".getBytes(UTF_8));
        }
        return new String(process.getInputStream().readAllBytes(), UTF_8)
                .replace("started\n", "")
                .strip();
    }

    private int builds() throws IOException {
        return Files.readAllLines(folder.resolve("builds")).size();
    }

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
