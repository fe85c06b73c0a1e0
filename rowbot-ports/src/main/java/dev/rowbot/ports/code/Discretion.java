package dev.rowbot.ports.code;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/**
 * What snapshots and copies must leave alone.
 *
 * @param closed folders that are never entered
 * @param secretFile whether a file may be neither read nor copied
 * @param secretText whether content may not be stored
 */
public record Discretion(List<Path> closed, Predicate<Path> secretFile, Predicate<String> secretText) {}
