package dev.rowbot.adapters.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowbot.domain.code.FileVersion;
import dev.rowbot.ports.code.CodeFolder;
import dev.rowbot.ports.file.Draft;
import dev.rowbot.ports.process.Child;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The content of versions: in rowbot's own folder, or else in the repository, which has whatever was committed. */
final class Contents {
    private final Path folder;
    private final Repository repository;

    Contents(Path folder, Repository repository) {
        this.folder = folder;
        this.repository = repository;
    }

    /** The name that git gives a blob. */
    String id(long size, InputStream content) {
        try {
            var digest = MessageDigest.getInstance(repository.hashAlgorithm());
            digest.update(("blob " + size + "\0").getBytes(UTF_8));
            content.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return HexFormat.of().formatHex(digest.digest());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Starts the time for which content is kept afresh, and says whether it is here. */
    boolean renew(String id) {
        return file(id).toFile().setLastModified(System.currentTimeMillis());
    }

    void store(String id, byte[] content) {
        Path file = file(id);
        try (var draft = new Draft(file)) {
            Files.createDirectories(requireNonNull(file.getParent()));
            Files.write(draft.createPrivateFile(), content);
            draft.publish();
        } catch (IOException e) {
            throw Tree.fault("keep a snapshot in " + folder, e);
        }
    }

    Set<FileVersion> lost(Collection<FileVersion> versions) {
        Set<FileVersion> lost = new HashSet<>();
        try (Reader reader = new Reader()) {
            for (FileVersion version : versions) {
                if (version.exists() && !reader.copy(version, OutputStream.nullOutputStream(), Long.MAX_VALUE)) {
                    lost.add(version);
                }
            }
        } catch (IOException e) {
            throw Tree.fault("read the snapshots in " + folder, e);
        }
        return lost;
    }

    Optional<byte[]> read(FileVersion version, int limit) {
        var content = new ByteArrayOutputStream();
        try (Reader reader = new Reader()) {
            return reader.copy(version, content, limit) ? Optional.of(content.toByteArray()) : Optional.empty();
        } catch (IOException e) {
            throw Tree.fault("read the snapshots in " + folder, e);
        }
    }

    /** Deletes what no change can refer to any more. It looks at most once a day. */
    void sweep() {
        File mark = folder.resolve("swept").toFile();
        Instant dayAgo = Instant.now().minus(Duration.ofDays(1));
        if (mark.lastModified() > dayAgo.toEpochMilli() || !Files.isDirectory(folder)) {
            return;
        }
        long expired = dayAgo.minus(CodeFolder.RETENTION).toEpochMilli();
        try (Stream<Path> all = Files.walk(folder)) {
            all.map(Path::toFile)
                    .filter(file -> file.isFile() && file.lastModified() < expired)
                    .forEach(File::delete);
            Files.writeString(mark.toPath(), "");
        } catch (IOException e) {
            throw Tree.fault("clear old snapshots out of " + folder, e);
        }
    }

    private Path file(String id) {
        return folder.resolve(id.substring(0, 2)).resolve(id.substring(2));
    }

    /** Reads any number of versions with one git. */
    final class Reader implements Closeable {
        private @Nullable Child git;

        /** Says whether the content is there. One over the limit must be the last that is asked for. */
        boolean copy(FileVersion version, OutputStream out, long limit) throws IOException {
            if (!version.exists() || version.isUnread()) {
                return false;
            }
            Path own = file(version.id());
            if (Files.exists(own)) {
                return Files.size(own) <= limit && Files.copy(own, out) >= 0;
            }
            if (git == null) {
                git = repository.start(repository.git("cat-file", "--batch=%(objectsize)"));
            }
            git.input().write((version.id() + "\n").getBytes(UTF_8));
            git.input().flush();
            InputStream in = git.output();
            String size = line(in);
            if (!size.matches("\\d+") || Long.parseLong(size) > limit) {
                return false;
            }
            for (long left = Long.parseLong(size); left > 0; ) {
                byte[] piece = in.readNBytes((int) Math.min(left, 1 << 16));
                if (piece.length == 0) {
                    throw new EOFException("git stopped halfway");
                }
                out.write(piece);
                left -= piece.length;
            }
            return line(in).isEmpty();
        }

        private static String line(InputStream in) throws IOException {
            var line = new StringBuilder();
            for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
                line.append((char) next);
            }
            return line.toString();
        }

        /** git exits when its streams close. */
        @Override
        public void close() throws IOException {
            if (git != null) {
                git.input().close();
                git.output().close();
            }
        }
    }
}
