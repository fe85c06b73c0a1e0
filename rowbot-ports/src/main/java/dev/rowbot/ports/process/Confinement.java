package dev.rowbot.ports.process;

import dev.rowbot.domain.list.Lists;
import java.nio.file.Path;
import java.util.List;

/**
 * What the operating system lets a program see and do. Any confinement also keeps it from seeing other processes.
 *
 * @param readOnly whether it can write only to a private {@code TMPDIR} and to writable mounts, and holds no privileges
 * @param offline whether it is cut off from the network and from every socket on this computer
 * @param mounts exceptions by path; the one for the deeper path wins, and for one path the later
 * @param required whether to refuse to start, rather than run unconfined, where confinement does not work
 */
public record Confinement(boolean readOnly, boolean offline, List<Mount> mounts, boolean required) {
    /** No confinement, and the value that every other is built from. */
    public static final Confinement NONE = new Confinement(false, false, List.of(), false);

    /** What a program may do with a path. */
    public enum Access {
        HIDDEN,
        /** An empty, writable folder that goes when the program does. */
        SCRATCH,
        READ,
        WRITE
    }

    /** Shows {@code source} at {@code path}. Both are absolute, with links resolved. Ignored if the source is missing. */
    public record Mount(Path path, Path source, Access access) {}

    public Confinement {
        mounts = List.copyOf(mounts);
    }

    public boolean restricts() {
        return readOnly || offline || !mounts.isEmpty();
    }

    public Confinement withoutWrites() {
        return new Confinement(true, offline, mounts, required);
    }

    public Confinement withoutNetwork() {
        return new Confinement(readOnly, true, mounts, required);
    }

    public Confinement orRefuse() {
        return new Confinement(readOnly, offline, mounts, true);
    }

    /** Makes a folder look empty, or a file unreadable. Hiding the root leaves only the other mounts: an allow-list. */
    public Confinement hiding(Path path) {
        return with(new Mount(path, path, Access.HIDDEN));
    }

    public Confinement scratch(Path folder) {
        return with(new Mount(folder, folder, Access.SCRATCH));
    }

    public Confinement reading(Path path) {
        return with(new Mount(path, path, Access.READ));
    }

    public Confinement writing(Path path) {
        return with(new Mount(path, path, Access.WRITE));
    }

    /** Puts a writable folder in the place of another: a shadow copy for a code folder, a private home for the user's. */
    public Confinement replacing(Path path, Path replacement) {
        return with(new Mount(path, replacement, Access.WRITE));
    }

    private Confinement with(Mount mount) {

        return new Confinement(readOnly, offline, Lists.plus(mounts, mount), required);
    }
}
