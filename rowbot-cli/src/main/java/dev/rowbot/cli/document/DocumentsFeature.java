package dev.rowbot.cli.document;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.adapters.documents.DocumentFormats;
import dev.rowbot.adapters.files.LocalDisk;
import dev.rowbot.adapters.lucene.LuceneDocuments;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.document.DocumentTools;
import dev.rowbot.features.document.Documents;
import dev.rowbot.features.knowledge.Knowledge;
import dev.rowbot.features.knowledge.KnowledgeTools;
import dev.rowbot.ports.document.TextExtractor;
import dev.rowbot.ports.search.Ranker;
import dev.rowbot.ports.store.Store;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;

/** {@code rowbot documents} and {@code rowbot knowledge}, and the tools that search them. */
public final class DocumentsFeature extends Feature {
    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("documents", DocumentsCommand.class, "knowledge", KnowledgeCommand.class);
    }

    @Override
    public List<Slash> slashCommands() {
        return List.of(
                Slash.of("documents", "Manage the folders that the agent searches", DocumentsCommand.class),
                Slash.of("knowledge", "Show or edit the saved notes", KnowledgeCommand.class));
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        builder.tools(DocumentTools.using(injector.getInstance(Documents.class)));
        builder.tools(KnowledgeTools.using(injector.getInstance(Knowledge.class)));
    }

    @Provides
    TextExtractor extractor(Folders folders) {
        // PDFBox would otherwise leave its list of fonts in the home folder.
        System.setProperty("pdfbox.fontcache", folders.data().toString());
        return new DocumentFormats();
    }

    @Provides
    @Singleton
    Documents documents(Store store, TextExtractor extractor, Folders folders) {
        return new Documents(
                store,
                new LocalDisk(),
                extractor,
                new LuceneDocuments(folders.data().resolve("cache/documents")));
    }

    @Provides
    Knowledge knowledge(Store store, Ranker ranker) {
        return new Knowledge(store, ranker);
    }
}
