package dev.rowbot.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.domain.conversation.StepStatus;
import dev.rowbot.engine.MemoryStore;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.ports.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolsetsTest {
    @TempDir
    Path folder;

    private final Store store = new MemoryStore();

    @Test
    void eachSetUpOffersItsTools() {
        assertThat(offered(Toolsets.files().build())).contains("read_file");
        assertThat(offered(Toolsets.agents().build())).contains("delegate", "rowbot_status");
        assertThat(offered(Toolsets.skills(store).build())).contains("skill_load");
    }

    @Test
    void aDeclaredServerBringsTheCatalogsTools() throws IOException {
        Files.writeString(folder.resolve("mcp.json"), "{\"mcpServers\": {\"notes\": {\"command\": \"true\"}}}");

        assertThat(offered(Toolsets.apps(store, folder, folder, folder)
                        .filesFolder(folder.resolve("files"))
                        .build()))
                .contains("tool_search");
    }

    @Test
    void aCatalogsToolPassesTheGate() {
        try (Rowbot bot = Toolsets.catalog("{\"type\": \"object\"}", arguments -> "Refunded.")
                .build()) {
            assertThat(bot.conversation().gate().submit("shop__refund", "{}").status())
                    .isEqualTo(StepStatus.WAITING);
        }
    }

    @Test
    void aFolderOfDocumentsCanBeSearched() throws IOException {
        Path manuals = Files.createDirectory(folder.resolve("manuals"));

        assertThat(offered(Toolsets.documents(store, folder.resolve("index"), manuals)))
                .contains("search_documents");
    }

    private static List<String> offered(Rowbot bot) {
        try (bot) {
            return bot.conversation().tools().stream()
                    .map(tool -> tool.spec().name())
                    .toList();
        }
    }
}
