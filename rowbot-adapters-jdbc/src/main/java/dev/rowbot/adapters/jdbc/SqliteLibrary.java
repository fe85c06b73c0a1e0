package dev.rowbot.adapters.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.rowbot.ports.file.Draft;
import dev.rowbot.ports.file.OwnFolders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.jdbc4.JDBC4Connection;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Keeps one copy of SQLite's native library in the user's cache. Left to itself, the driver unpacks a new one at every
 * start, and leaves it behind after a crash.
 */
final class SqliteLibrary {
    private static final String LOCATION = "org.sqlite.lib.path";

    private SqliteLibrary() {}

    /** Points the driver at the cached copy, unless the application has chosen one. */
    static synchronized void locate() {
        if (System.getProperty(LOCATION) == null) {
            String cache = requireNonNullElse(System.getenv("XDG_CACHE_HOME"), "");
            cachedIn(cache.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(cache))
                    .ifPresent(folder -> System.setProperty(LOCATION, folder.toString()));
        }
    }

    static void load() {
        locate();
        try {
            new JDBC4Connection("jdbc:sqlite::memory:", ":memory:", new Properties()).close();
        } catch (SQLException e) {
            // Opening the real store meets the same fault, and explains it.
        }
    }

    /** The folder that holds the library, or nothing if the cache cannot be written or trusted. */
    static Optional<Path> cachedIn(Path cache) {
        Path folder = cache.resolve("rowbot")
                .resolve("sqlite-" + SQLiteJDBCLoader.getVersion() + "-" + System.getProperty("os.arch"));
        if (!folder.isAbsolute()) {
            return Optional.empty();
        }
        try {
            OwnFolders.create(folder);
            if (!PrivateFiles.isPrivate(folder)) {
                return Optional.empty();
            }
            Path library = folder.resolve(LibraryLoaderUtil.getNativeLibName());
            if (!Files.exists(library)) {
                unpack(library);
            }
            return Optional.of(folder);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static void unpack(Path library) throws IOException {
        String resource = LibraryLoaderUtil.getNativeLibResourcePath() + "/" + library.getFileName();
        try (InputStream bundled = SQLiteJDBCLoader.class.getResourceAsStream(resource)) {
            if (bundled == null) {
                throw new NoSuchFileException(resource);
            }
            Draft.replace(library, bundled.readAllBytes());
        }
    }
}
