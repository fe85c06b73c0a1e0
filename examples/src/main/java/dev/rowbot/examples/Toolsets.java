package dev.rowbot.examples;

import dev.rowbot.adapters.documents.DocumentFormats;
import dev.rowbot.adapters.files.LocalDisk;
import dev.rowbot.adapters.files.LocalSkillFolders;
import dev.rowbot.adapters.files.MarkdownProfiles;
import dev.rowbot.adapters.files.app.LocalAppFiles;
import dev.rowbot.adapters.files.secret.StoredSecrets;
import dev.rowbot.adapters.lucene.LuceneDocuments;
import dev.rowbot.adapters.lucene.LuceneRanker;
import dev.rowbot.adapters.mcp.McpConnector;
import dev.rowbot.adapters.schema.JsonSchemaValidator;
import dev.rowbot.adapters.shell.LocalProcesses;
import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.tool.ToolResult;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.agent.AgentTools;
import dev.rowbot.features.agent.Profiles;
import dev.rowbot.features.agent.StatusTools;
import dev.rowbot.features.app.AppRegistry;
import dev.rowbot.features.app.Apps;
import dev.rowbot.features.discovery.CatalogApp;
import dev.rowbot.features.discovery.CatalogTool;
import dev.rowbot.features.discovery.DiscoveryTools;
import dev.rowbot.features.document.DocumentTools;
import dev.rowbot.features.document.Documents;
import dev.rowbot.features.file.FileTools;
import dev.rowbot.features.knowledge.Knowledge;
import dev.rowbot.features.knowledge.KnowledgeTools;
import dev.rowbot.features.skill.SkillTools;
import dev.rowbot.features.skill.Skills;
import dev.rowbot.ports.store.Store;
import dev.rowbot.ports.trust.Trust;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;

/** How each built-in toolset is put together. Take the ones that you need. */
public final class Toolsets {
    private Toolsets() {}

    public static RowbotBuilder files() {
        return Rowbot.builder().tools(FileTools.using(new LocalDisk()));
    }

    public static RowbotBuilder agents() {
        Profiles profiles = Profiles.builtIn().plus(Path.of("profiles"), new MarkdownProfiles(), Trust.NONE);
        return Rowbot.builder().tools(AgentTools.using(profiles)).tools(StatusTools.create());
    }

    public static RowbotBuilder skills(Store store) {
        Skills skills = Skills.in(Path.of("skills"), new LocalSkillFolders(), store.shelf("skills"));
        return Rowbot.builder().tools(SkillTools.using(skills, new LuceneRanker()));
    }

    public static RowbotBuilder apps(Store store, Path dataFolder, Path home, Path workspace) {
        var processes = new LocalProcesses();
        var secrets = new StoredSecrets(dataFolder, System.getenv(), processes);
        var registry = new AppRegistry(new LocalAppFiles(dataFolder, home, secrets), Trust.NONE, store);
        var apps = new Apps(
                registry, new McpConnector(processes, secrets), processes, new LocalDisk(), InstantSource.system());

        return Rowbot.builder()
                .store(store)
                .tools(DiscoveryTools.using(new LuceneRanker(), new JsonSchemaValidator(), apps))
                .secrets(() -> registry.declared(workspace, Map.of()).secrets());
    }

    /** Takes a call's arguments as JSON text. */
    public interface Payments {
        String refund(String arguments);
    }

    public static RowbotBuilder catalog(String schema, Payments payments) {
        var refund = new CatalogTool(
                "refund",
                "Returns money.",
                schema,
                false,
                (arguments, context) -> Action.of(Effect.PAY, "Refund an order"),
                (arguments, call) -> ToolResult.text(payments.refund(arguments)));
        var shop = CatalogApp.of("shop", "Orders and refunds", List.of(refund));

        return Rowbot.builder()
                .tools(DiscoveryTools.using(new LuceneRanker(), new JsonSchemaValidator(), context -> List.of(shop)));
    }

    public static Rowbot documents(Store store, Path indexFolder, Path manuals) {
        var documents = new Documents(store, new LocalDisk(), new DocumentFormats(), new LuceneDocuments(indexFolder));
        Rowbot bot = Rowbot.builder()
                .store(store)
                .tools(DocumentTools.using(documents))
                .tools(KnowledgeTools.using(new Knowledge(store, new LuceneRanker())))
                .build();
        documents.add(manuals, bot.conversation().context());
        return bot;
    }
}
