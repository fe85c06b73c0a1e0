package dev.rowbot.domain.code;

/**
 * What a path holds at one moment.
 *
 * @param id git's hash of the content, or of a link's target; for a file that is never read, only its size and time
 * @param mode the kind and the permissions, as POSIX numbers them
 */
public record FileVersion(String id, int mode) {
    public static final FileVersion ABSENT = new FileVersion("", 0);
    public static final int FILE = 0100000;
    public static final int LINK = 0120000;
    private static final int KIND = 0170000;
    private static final String UNREAD = "unread:";

    /** The version of a secret or very large file. A stored hash of a short secret would let it be guessed. */
    public static FileVersion unread(long size, long modifiedMillis, int mode) {
        return new FileVersion(UNREAD + size + ":" + modifiedMillis, mode);
    }

    public boolean exists() {
        return !id.isEmpty();
    }

    public boolean isUnread() {
        return id.startsWith(UNREAD);
    }

    public boolean isLink() {
        return (mode & KIND) == LINK;
    }

    /** Git records only the kind and whether a file is executable. Where those agree, {@code other} knows the rest better. */
    public FileVersion withPermissionsOf(FileVersion other) {
        return ((mode ^ other.mode) & (KIND | 0100)) == 0 ? new FileVersion(id, other.mode) : this;
    }
}
