import dev.rowbot.adapters.ffmpeg.Ffmpeg;
import dev.rowbot.adapters.files.LocalDisk;
import dev.rowbot.adapters.shell.LocalProcesses;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.features.media.MediaTools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;

/**
 * Times a trim through the gate beside the same ffmpeg command written by hand, best of three.
 *
 * <pre>java -cp ROWBOT-CLASS-PATH Edits.java EMPTY-FOLDER</pre>
 */
public class Edits {
    private static final String ENCODING = " -c:v libx264 -preset veryfast -crf 23 -c:a aac -movflags +faststart ";

    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]).toRealPath();
        ffmpeg(folder, "-f lavfi -i testsrc2=1280x720:30:d=12 -f lavfi -i sine=d=12" + ENCODING + "in.mp4");
        try (Rowbot bot = Rowbot.builder()
                .workspace(folder)
                .filesFolder(folder.resolve("files"))
                .tools(MediaTools.using(new Ffmpeg(new LocalProcesses(), folder.resolve("cache")), new LocalDisk()))
                .build()) {
            var gate = bot.conversation().gate();
            System.out.println("| Trim of 720p | By hand, ms | First use of the file | Later uses |");
            for (int seconds : new int[] {2, 10}) {
                String edit = "{\"clips\": [{\"file\": \"in.mp4\", \"start\": 1, \"end\": " + (1 + seconds) + "}]}";
                double[] best = {1e9, 1e9, 1e9};
                for (int run = 0; run < 9; run++) {
                    long start = System.nanoTime();
                    if (run % 3 == 0) {
                        ffmpeg(folder, "-ss 1 -i in.mp4 -t " + seconds + ENCODING + "out.mp4");
                        Files.setLastModifiedTime(folder.resolve("in.mp4"), FileTime.from(Instant.now()));
                    } else if (gate.submit("edit_video", edit).result().failed()) {
                        throw new IllegalStateException("The edit failed.");
                    }
                    best[run % 3] = Math.min(best[run % 3], (System.nanoTime() - start) / 1e6);
                }
                System.out.printf(
                        "| %d s | %.0f | %.2f times | %.2f times |%n", seconds, best[0], best[1] / best[0], best[2] / best[0]);
            }
        }
    }

    private static void ffmpeg(Path folder, String line) throws Exception {
        var command = new ProcessBuilder(("ffmpeg -nostdin -v error -y " + line).split(" "));
        if (command.directory(folder.toFile()).inheritIO().start().waitFor() != 0) {
            throw new IllegalStateException("ffmpeg failed.");
        }
    }
}
