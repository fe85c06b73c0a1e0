package dev.rowbot.cli.store;

import java.time.Instant;
import java.util.List;

/**
 * What a backup says about itself. A backup is a ZIP file of this, {@code data/} and {@code files/}.
 *
 * @param filesFolder where the conversations' files were, as their logs still say
 * @param executables the entries that may be run, which a ZIP file does not record
 * @param leftOut what it lacks, in words
 */
record Manifest(int format, Instant created, String filesFolder, List<String> executables, List<String> leftOut) {
    static final int FORMAT = 1;
    static final String ENTRY = "rowbot-backup.json";
    static final String DATA = "data";
    static final String FILES = "files";
}
