package dev.rowbot.adapters.lucene;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.ports.document.DocumentIndex;
import dev.rowbot.ports.document.IndexedFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.IndexNotFoundException;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.LockObtainFailedException;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.store.SleepingLockWrapper;
import org.apache.lucene.util.IOUtils;

/**
 * Keeps each collection as a Lucene index of its own. Nothing stays open between calls, so every call sees what other
 * processes have written, and the operating system's lock admits one writer at a time.
 */
public final class LuceneDocuments implements DocumentIndex {
    private static final Duration LOCK_WAIT = Duration.ofSeconds(10);
    private static final long LOCK_POLL_MILLIS = 50;

    private final Path folder;
    private final Duration lockWait;

    /** @param folder holds copies of the documents' text, so only their owner should be able to read it */
    public LuceneDocuments(Path folder) {
        this(folder, LOCK_WAIT);
    }

    LuceneDocuments(Path folder, Duration lockWait) {
        this.folder = folder;
        this.lockWait = lockWait;
    }

    @Override
    public List<IndexedFile> files(String collection) {
        try (IndexReader reader = open(List.of(collection))) {
            return PassageReader.files(reader);
        } catch (IOException e) {
            throw fault(e);
        }
    }

    @Override
    public boolean update(String collection, Consumer<Changes> work) {
        try (Directory directory = new SleepingLockWrapper(
                        new NIOFSDirectory(place(collection)), lockWait.toMillis(), LOCK_POLL_MILLIS);
                var writer = new PassageWriter(directory)) {
            work.accept(writer);
            return true;
        } catch (LockObtainFailedException busy) {
            return false;
        } catch (IOException | UncheckedIOException e) {
            throw fault(e);
        }
    }

    @Override
    public List<Hit> search(List<String> collections, String query, int limit, Predicate<Path> allowed) {
        try (IndexReader reader = open(collections)) {
            return PassageReader.search(reader, query, limit, allowed);
        } catch (IOException e) {
            throw fault(e);
        }
    }

    @Override
    public void delete(String collection) {
        // Every deleted conversation comes here, and most have no index: Lucene is not loaded for those.
        if (Files.exists(place(collection))) {
            try {
                IOUtils.rm(place(collection));
            } catch (IOException e) {
                throw fault(e);
            }
        }
    }

    private IndexReader open(List<String> collections) throws IOException {
        List<IndexReader> readers = new ArrayList<>();
        try {
            for (String collection : collections) {
                if (Files.exists(place(collection))) {
                    open(collection).ifPresent(readers::add);
                }
            }
            return new MultiReader(readers.toArray(IndexReader[]::new));
        } catch (IOException e) {
            IOUtils.closeWhileHandlingException(readers);
            throw e;
        }
    }

    private Optional<IndexReader> open(String collection) throws IOException {
        try {
            // This kind of directory holds nothing open itself. Its reader does.
            return Optional.of(DirectoryReader.open(new NIOFSDirectory(place(collection))));
        } catch (IndexNotFoundException notWrittenYet) {
            return Optional.empty();
        } catch (CorruptIndexException
                | IndexFormatTooOldException
                | IndexFormatTooNewException
                | EOFException
                | NoSuchFileException damaged) {
            delete(collection);
            return Optional.empty();
        }
    }

    private Path place(String collection) {
        return folder.resolve(UUID.nameUUIDFromBytes(collection.getBytes(UTF_8)).toString());
    }

    private RowbotException fault(Exception cause) {
        return new RowbotException(
                "The document index cannot be used (" + cause + "). Check the disk, or delete " + folder
                        + " to have it built again.",
                cause);
    }
}
