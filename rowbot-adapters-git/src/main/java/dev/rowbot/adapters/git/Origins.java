package dev.rowbot.adapters.git;

import dev.rowbot.domain.code.FileVersion;
import dev.rowbot.ports.file.Draft;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The file that says what each file of a copy was copied from. */
record Origins(Path file) {
    /** A version that both sides held, and their stamps at that time. */
    record Origin(FileVersion version, Stamp original, Stamp copy) {
        static final Origin NONE = new Origin(FileVersion.ABSENT, Stamp.ABSENT, Stamp.ABSENT);
    }

    NavigableMap<String, Origin> read() {
        NavigableMap<String, Origin> origins = new TreeMap<>();
        try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            for (int left = in.readInt(); left > 0; left--) {
                origins.put(
                        in.readUTF(), new Origin(new FileVersion(in.readUTF(), in.readInt()), stamp(in), stamp(in)));
            }
            return origins;
        } catch (IOException e) {
            throw Tree.fault("read " + file, e);
        }
    }

    void write(Map<String, Origin> origins) {
        try (var draft = new Draft(file)) {
            try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(draft.path())))) {
                out.writeInt(origins.size());
                for (Map.Entry<String, Origin> entry : origins.entrySet()) {
                    Origin origin = entry.getValue();
                    out.writeUTF(entry.getKey());
                    out.writeUTF(origin.version().id());
                    out.writeInt(origin.version().mode());
                    write(origin.original(), out);
                    write(origin.copy(), out);
                }
            }
            draft.publish();
        } catch (IOException e) {
            throw Tree.fault("write " + file, e);
        }
    }

    private static Stamp stamp(DataInputStream in) throws IOException {
        return new Stamp(in.readInt(), in.readLong(), in.readLong(), in.readLong());
    }

    private static void write(Stamp stamp, DataOutputStream out) throws IOException {
        out.writeInt(stamp.mode());
        out.writeLong(stamp.size());
        out.writeLong(stamp.modifiedMillis());
        out.writeLong(stamp.changedNanos());
    }
}
