package dev.rowbot.ports.secret;

import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The user's keys and tokens, each under the name of the variable that could stand in for it. Thread-safe. */
public interface Secrets {
    /** The value of the environment variable {@code name}, else the stored one. */
    Optional<String> get(String name);

    /** Stores a value, replacing any earlier one. A name takes letters, digits and {@code _ . -}. */
    void put(String name, String value);

    /** Removes a stored value, and says whether there was one. */
    boolean remove(String name);

    /** The names of the stored values. */
    Set<String> names();

    /** Every value that must be masked, by name: the stored ones and the credentials in the environment. */
    Map<String, String> known();
}
