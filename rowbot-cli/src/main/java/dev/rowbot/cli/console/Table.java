package dev.rowbot.cli.console;

import dev.rowbot.domain.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** Rows in aligned columns, one line each. */
public final class Table<T> {
    private final String whenEmpty;
    private final Map<String, Function<T, ?>> columns = new LinkedHashMap<>();

    /** @param whenEmpty what to say in place of a table without rows: best, how to add one */
    public Table(String whenEmpty) {
        this.whenEmpty = whenEmpty;
    }

    public Table<T> column(String heading, Function<T, ?> cell) {
        columns.put(heading, cell);
        return this;
    }

    public String render(List<T> rows) {
        if (rows.isEmpty()) {
            return whenEmpty;
        }
        List<List<String>> lines = new ArrayList<>(List.of(List.copyOf(columns.keySet())));
        for (T row : rows) {
            lines.add(columns.values().stream()
                    .map(cell -> oneLine(cell.apply(row)))
                    .toList());
        }
        int[] widths = IntStream.range(0, columns.size())
                .map(at -> lines.stream()
                        .mapToInt(cells -> width(cells.get(at)))
                        .max()
                        .orElse(0))
                .toArray();
        return lines.stream().map(cells -> aligned(cells, widths)).collect(Collectors.joining("\n"));
    }

    private static String aligned(List<String> cells, int[] widths) {
        var line = new StringBuilder();
        for (int at = 0; at < widths.length - 1; at++) {
            line.append(cells.get(at)).append(" ".repeat(widths[at] - width(cells.get(at)) + 2));
        }
        return line.append(cells.get(widths.length - 1)).toString().stripTrailing();
    }

    private static String oneLine(@Nullable Object value) {
        return Texts.visible(Objects.toString(value, "")).replace('\n', '⏎').replace('\t', ' ');
    }

    private static int width(String text) {
        return new AttributedString(text).columnLength();
    }
}
