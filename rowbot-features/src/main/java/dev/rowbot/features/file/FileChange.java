package dev.rowbot.features.file;

import static java.util.Objects.requireNonNullElse;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.action.Impact;
import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.action.Target;
import dev.rowbot.domain.file.TextFile;
import dev.rowbot.domain.place.Place;
import dev.rowbot.domain.secret.SecretMask;
import dev.rowbot.domain.tool.ToolResult;
import dev.rowbot.engine.tool.ToolContext;
import dev.rowbot.ports.file.Disk;
import dev.rowbot.ports.file.FileInfo;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** A change to one file, which {@code write_file} and {@code edit_file} describe and make in the same way. */
final class FileChange {
    static final int LARGEST = 16 << 20;

    private static final Pattern MARKER = Pattern.compile("\\[secret [\\w.:-]{1,200}(?:, escaped)?]");

    /** What a call asks for. */
    interface Request {
        String path();

        /** The text that the call would remove, or null if it replaces the whole file. */
        @Nullable
        String oldText();

        String newText();

        TextFile applyTo(TextFile file);
    }

    private final Subject file;
    private final Request request;

    FileChange(Disk disk, Request request, ToolContext context) {
        this.file = Subject.named(request.path(), disk, context);
        this.request = request;
    }

    Path path() {
        return file.path();
    }

    /** Describing comes before any approval, so it opens only what may be shown, and fails only on what may be read. */
    Action describe() {
        ToolContext context = file.context();
        Impact write = context.places().changing(Effect.WRITE, Target.file(file.path()));
        if (write.isForbidden()) {
            return action(List.of(write), "Write");
        }
        Optional<FileInfo> info = file.disk().info(file.path());
        String verb = edits() ? "Edit" : info.isPresent() ? "Replace" : "Create";
        if (closed()) {
            // Whether an edit applies tells what the file holds, so it counts as reading it.
            return unseen(action(edits() ? List.of(write, file.reading()) : List.of(write), verb))
                    .assuming(stamp());
        }
        Action action = action(List.of(write), verb);
        if (file.place() == Place.WORKSPACE
                && write.restriction() == Impact.Restriction.NONE
                && file.gitRoot().isPresent()) {
            action = action.repeatableAs("editing files");
        }
        try {
            Optional<byte[]> before = current();
            action = action.assuming(fingerprint(before));
            TextFile old = text(before);
            return action.showing(Part.diff(diff(
                    before.isPresent() ? old.text() : null, request.applyTo(old).text())));
        } catch (RowbotException e) {
            if (file.reading().isPlainRead()) {
                throw e;
            }
            return unseen(action);
        }
    }

    ToolResult make(Action approved) {
        boolean sameFile = approved.impacts().get(0).target().equals(Target.file(file.path()));
        Optional<byte[]> before = sameFile ? current() : Optional.empty();
        if (!sameFile || !approved.precondition().equals(closed() ? stamp() : fingerprint(before))) {
            return ToolResult.failure(file.name() + " changed just now, so nothing was written. Read it again.");
        }
        byte[] after = request.applyTo(text(before)).bytes();
        if (!closed() && Arrays.equals(before.orElse(null), after)) {
            return ToolResult.text(file.name() + " already holds this text, so nothing was written.");
        }
        file.disk().write(file.path(), after);
        String done = edits() ? "Edited " : before.isPresent() ? "Replaced " : "Created ";
        return ToolResult.text(done + file.name() + ".").changed(List.of(file.path()));
    }

    private boolean edits() {
        return request.oldText() != null;
    }

    private boolean closed() {
        return file.place() == Place.SECRET || !file.context().mayRead(file.path());
    }

    private Action action(List<Impact> impacts, String verb) {
        return Action.of(impacts, verb + " " + file.name()).titled(verb + " a file?");
    }

    private Action unseen(Action action) {
        return action.showing(Part.text("This shows only the text of the request, not what the file holds now."))
                .showing(Part.diff(diff(request.oldText(), request.newText())));
    }

    // Masked first: the gate would not recognise a secret of several lines once each has a prefix.
    private String diff(@Nullable String before, String after) {
        SecretMask mask = file.context().mask();
        return Diffs.unified(file.name(), before == null ? null : mask.mask(before), mask.mask(after));
    }

    private Optional<byte[]> current() {
        if (!edits() && !file.disk().exists(file.path())) {
            return Optional.empty();
        }
        file.existingFile();
        byte[] bytes = file.disk().read(file.path(), LARGEST + 1);
        if (bytes.length > LARGEST) {
            throw new RowbotException(file.name() + " is over 16 MB, the most that file tools change. Use a command.");
        }
        return Optional.of(bytes);
    }

    /** The file's text, if this request may change it. */
    private TextFile text(Optional<byte[]> before) {
        Optional<TextFile> text = before.flatMap(TextFile::of);
        if (before.isPresent() && text.isEmpty()) {
            throw new RowbotException(
                    file.name() + " is not a text file, so file tools do not change it. Use a command.");
        }
        TextFile old = text.orElse(TextFile.EMPTY);
        Matcher marker = MARKER.matcher(requireNonNullElse(request.oldText(), "") + "\n" + request.newText());
        while (marker.find()) {
            if (!old.text().contains(marker.group())) {
                throw new RowbotException(
                        marker.group() + " stands for a value that is hidden from you, and writing it would "
                                + "destroy that value. Use edit_file on the text around it, and leave the marker out.");
            }
        }
        return old;
    }

    // Whoever could forge a checksum can write the file anyway, and a hash would take most of an edit's time.
    private static String fingerprint(Optional<byte[]> content) {
        var checksum = new CRC32();
        content.ifPresent(checksum::update);
        return content.map(bytes -> bytes.length + " bytes, CRC " + checksum.getValue())
                .orElse("absent");
    }

    // A stored hash of a short secret would let it be guessed.
    private String stamp() {
        return file.disk().stamp(file.path());
    }
}
