package dev.rowbot.cli;

import dev.rowbot.cli.agent.AgentsFeature;
import dev.rowbot.cli.app.AppsFeature;
import dev.rowbot.cli.browser.BrowserFeature;
import dev.rowbot.cli.buddy.BuddyFeature;
import dev.rowbot.cli.channel.ChannelsFeature;
import dev.rowbot.cli.code.CodeFeature;
import dev.rowbot.cli.config.ConfigFeature;
import dev.rowbot.cli.conversation.ConversationFeature;
import dev.rowbot.cli.delivery.DeliveryFeature;
import dev.rowbot.cli.demo.DemoFeature;
import dev.rowbot.cli.discovery.DiscoveryFeature;
import dev.rowbot.cli.document.DocumentsFeature;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.file.FileToolsFeature;
import dev.rowbot.cli.media.MediaFeature;
import dev.rowbot.cli.model.ModelsFeature;
import dev.rowbot.cli.policy.PolicyFeature;
import dev.rowbot.cli.process.ShellFeature;
import dev.rowbot.cli.run.RunFeature;
import dev.rowbot.cli.serve.ServeFeature;
import dev.rowbot.cli.session.SessionFeature;
import dev.rowbot.cli.skill.SkillsFeature;
import dev.rowbot.cli.store.StoreFeature;
import dev.rowbot.cli.terminal.TerminalFeature;
import dev.rowbot.cli.turn.TurnFeature;
import dev.rowbot.cli.workflow.WorkflowsFeature;
import java.util.List;

/** Everything that the command is made of. */
final class Features {
    private Features() {}

    /** Of two tools with one name the earlier feature's wins, and of two choices on the builder the later one's. */
    static List<Feature> all() {
        return List.of(
                // Before the others, which read the trust that it pins.
                new PolicyFeature(),
                new TurnFeature(),
                new StoreFeature(),
                new ModelsFeature(),
                new ShellFeature(),
                new FileToolsFeature(),
                new CodeFeature(),
                new SkillsFeature(),
                new AgentsFeature(),
                new SessionFeature(),
                new TerminalFeature(),
                new BuddyFeature(),
                new DemoFeature(),
                new RunFeature(),
                new ConversationFeature(),
                new ConfigFeature(),
                new DeliveryFeature(),
                new WorkflowsFeature(),
                new DocumentsFeature(),
                new BrowserFeature(),
                new MediaFeature(),
                new DiscoveryFeature(),
                new AppsFeature(),
                new ChannelsFeature(),
                new ServeFeature());
    }
}
