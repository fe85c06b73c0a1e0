package dev.rowbot.cli.skill;

import com.google.inject.Injector;
import com.google.inject.Provides;
import dev.rowbot.adapters.files.LocalSkillFolders;
import dev.rowbot.cli.feature.Check;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.feature.Slash;
import dev.rowbot.cli.feature.TurnOptions;
import dev.rowbot.cli.setting.Folders;
import dev.rowbot.domain.skill.ActiveSkills;
import dev.rowbot.engine.Conversation;
import dev.rowbot.engine.RowbotBuilder;
import dev.rowbot.features.app.AppRegistry;
import dev.rowbot.features.skill.SkillEntry;
import dev.rowbot.features.skill.SkillTools;
import dev.rowbot.features.skill.Skills;
import dev.rowbot.ports.search.Ranker;
import dev.rowbot.ports.store.Store;
import dev.rowbot.ports.trust.Trust;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code rowbot skills}, and the tools {@code skill_search} and {@code skill_load}. */
public final class SkillsFeature extends Feature {
    @Override
    public Map<String, Class<?>> commands() {
        return Map.of("skills", SkillsCommand.class);
    }

    @Override
    public List<Slash> slashCommands() {
        return List.of(Slash.of("skills", "List and manage skills", SkillsCommand.class));
    }

    @Override
    public List<Check> checks(Injector injector) {
        return entries(injector)
                .filter(entry -> entry.problem() != null && entry.use() != SkillEntry.Use.DISABLED)
                .map(entry -> Check.warning("skills", entry.folder() + " did not load. " + entry.problem()))
                .toList();
    }

    @Override
    public List<String> mentions(Injector injector) {
        return entries(injector)
                .filter(entry -> entry.problem() == null && entry.use() != SkillEntry.Use.DISABLED)
                .map(SkillEntry::name)
                .toList();
    }

    @Override
    public String status(Conversation conversation, Injector injector) {
        List<String> names =
                ActiveSkills.from(conversation.note(ActiveSkills.NOTE)).names();
        return names.isEmpty() ? "" : "skills: " + String.join(", ", names);
    }

    @Override
    public void equip(RowbotBuilder builder, Injector injector) {
        builder.tools(SkillTools.using(injector.getInstance(Skills.class), injector.getInstance(Ranker.class)));
    }

    @Provides
    Skills skills(Folders folders, Trust trust, Store store, AppRegistry apps) {
        return Skills.in(folders.data().resolve("skills"), new LocalSkillFolders(), store.shelf("skills"))
                .alsoFrom(apps::skillFolders)
                .trusting(trust);
    }

    private static Stream<SkillEntry> entries(Injector injector) {
        TurnOptions options = injector.getInstance(TurnOptions.class);
        return injector.getInstance(Skills.class).list(options.workspace(), options.all()).stream();
    }
}
