package dev.rowbot.adapters.files.workflow;

import dev.rowbot.domain.RowbotException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.ReaderException;

/** One YAML mapping, whose faults name their line. Values stay text: no tag builds an object, and no alias is expanded. */
final class YamlFields {
    private final Path file;
    private final Node node;
    private final Map<String, NodeTuple> fields = new LinkedHashMap<>();

    private YamlFields(Path file, Node node) {
        this.file = file;
        this.node = node;
        if (!(node instanceof MappingNode mapping)) {
            throw fault(node, "Expected fields here, each written as 'name: value'.");
        }
        for (NodeTuple field : mapping.getValue()) {
            String name = scalar(field.getKeyNode()).toLowerCase(Locale.ROOT).replace('_', '-');
            if (fields.put(name, field) != null) {
                throw fault(field.getKeyNode(), "The field '" + name + "' is there twice. Remove one.");
            }
        }
    }

    static YamlFields parse(Path file, String text) {
        try {
            Node top = new Yaml().compose(new StringReader(text));
            if (top == null) {
                throw fault(file, 1, "The file is empty. Give it 'steps:'.");
            }
            return new YamlFields(file, top);
        } catch (MarkedYAMLException e) {
            throw fault(
                    file,
                    e.getProblemMark().getLine() + 1,
                    "Not valid YAML: " + e.getProblem()
                            + ". Indent with spaces, and put text that has ': ' or starts with a sign in quotes.");
        } catch (ReaderException e) {
            long line = text.chars()
                            .takeWhile(letter -> letter != e.getCodePoint())
                            .filter(letter -> letter == '\n')
                            .count()
                    + 1;
            throw fault(file, line, "YAML allows no control characters. Remove the one on this line.");
        } catch (YAMLException e) {
            throw fault(file, 1, "Not valid YAML: " + e.getMessage());
        }
    }

    Set<String> names() {
        return fields.keySet();
    }

    /** A field's text; nothing if it is missing or empty. */
    Optional<String> text(String name) {
        return value(name).map(this::scalar).filter(text -> !text.isEmpty());
    }

    /** What {@code reader} makes of a field's text. Its refusal gets the field's line. */
    <T> Optional<T> read(String name, Function<String, T> reader) {
        return text(name).map(text -> {
            try {
                return reader.apply(text);
            } catch (RowbotException e) {
                throw fault(name, e.getMessage());
            }
        });
    }

    /** A list of texts, or one alone. */
    List<String> texts(String name) {
        return value(name).orElse(null) instanceof SequenceNode items
                ? items.getValue().stream().map(this::scalar).toList()
                : text(name).stream().toList();
    }

    List<YamlFields> list(String name) {
        if (!(value(name).orElse(null) instanceof SequenceNode items)) {
            throw fault(name, "Expected '" + name + ":' and a list below it, each item starting with '- '.");
        }
        return items.getValue().stream().map(item -> new YamlFields(file, item)).toList();
    }

    /** A fault at a field's line, or at the first line if there is no such field. */
    RowbotException fault(String name, String message) {
        NodeTuple field = fields.get(name);
        return fault(field == null ? node : field.getKeyNode(), message);
    }

    private Optional<Node> value(String name) {
        return Optional.ofNullable(fields.get(name)).map(NodeTuple::getValueNode);
    }

    private String scalar(Node value) {
        if (value instanceof ScalarNode scalar) {
            return scalar.getValue().strip();
        }
        throw fault(value, "Expected plain text here. Text that starts with {{ or [ needs quotes.");
    }

    private RowbotException fault(Node at, String message) {
        return fault(file, at.getStartMark().getLine() + 1, message);
    }

    private static RowbotException fault(Path file, long line, String message) {
        return new RowbotException(file + ", line " + line + ": " + message);
    }
}
