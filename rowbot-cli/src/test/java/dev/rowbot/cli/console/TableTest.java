package dev.rowbot.cli.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
    private final Table<String> table = new Table<String>("None.")
            .column("NAME", name -> name)
            .column("WHAT", name -> "reads and changes things as approvals allow");

    @Test
    void theLastColumnIsBrokenToFitTheWindow() {
        assertThat(table.render(List.of("漢字"), 36).lines())
                .containsExactly("NAME  WHAT", "漢字  reads and changes things as", "      approvals allow");
    }

    @Test
    void rowsAreStackedWhereColumnsCannotFit() {
        assertThat(table.render(List.of("a rather long name"), 36).lines())
                .containsExactly(
                        "NAME  a rather long name", "WHAT  reads and changes things as", "      approvals allow");
    }

    @Test
    void aPipeGetsOneLineForEachRow() {
        assertThat(table.render(List.of("one", "two")).lines()).hasSize(3);
    }
}
