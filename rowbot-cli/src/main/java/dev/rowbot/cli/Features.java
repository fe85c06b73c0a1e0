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
import java.util.ArrayList;
import java.util.List;

/** Everything that the command is made of. */
final class Features {
    private Features() {}

    /** Of two tools with one name the earlier feature's wins, and of two choices on the builder the later one's. */
    static List<Feature> all() {
        List<Feature> all = new ArrayList<>();
        // Before the others, which read the trust that it pins.
        all.add(new PolicyFeature());
        all.add(new TurnFeature());
        all.add(new StoreFeature());
        all.add(new ModelsFeature());
        all.add(new ShellFeature());
        all.add(new FileToolsFeature());
        all.add(new CodeFeature());
        all.add(new SkillsFeature());
        all.add(new AgentsFeature());
        all.add(new SessionFeature());
        all.add(new TerminalFeature());
        all.add(new BuddyFeature());
        all.add(new DemoFeature());
        all.add(new RunFeature());
        all.add(new ConversationFeature());
        all.add(new ConfigFeature());
        all.add(new DeliveryFeature());
        all.add(new WorkflowsFeature());
        all.add(new DocumentsFeature());
        all.add(new BrowserFeature());
        all.add(new MediaFeature());
        all.add(new DiscoveryFeature());
        all.add(new AppsFeature());
        all.add(new ChannelsFeature());
        all.add(new ServeFeature());
        return all;
    }
}
