package dev.rowbot.ports.search;

/**
 * The words by which a tool or a skill can be found.
 *
 * @param group what it belongs to, such as its app; may be empty
 * @param details words that matter less, such as those of its parameters; may be empty
 */
public record Searchable(String name, String group, String description, String details) {
    public Searchable(String name, String description) {
        this(name, "", description, "");
    }
}
