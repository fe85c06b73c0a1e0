package dev.rowbot.domain.conversation;

import static java.util.Objects.requireNonNullElse;

import dev.rowbot.domain.agent.Budget;
import dev.rowbot.domain.agent.Profile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a turn runs with. It is stored, so that only a process that can supply the same resumes the turn.
 *
 * @param host the computer that holds the workspace, or null if the turn can go on anywhere
 * @param workspace the folder in play, or null to work in the conversation's own files
 * @param model the model's name, or null for a gate that has none
 * @param options what a front end or a toolset wants remembered with the turn
 */
public record Setup(
        @Nullable String host,
        @Nullable String workspace,
        @Nullable String model,
        Profile profile,
        Budget budget,
        List<String> toolsets,
        Map<String, String> options) {

    public Setup {
        toolsets = List.copyOf(toolsets);
        options = Map.copyOf(options);
    }

    public Setup withWorkspace(Path folder) {
        return new Setup(host, folder.toString(), model, profile, budget, toolsets, options);
    }

    public Setup withModel(String model) {
        return new Setup(host, workspace, model, profile, budget, toolsets, options);
    }

    /** Also takes the profile's model and budget, where it has them. */
    public Setup withProfile(Profile profile) {
        String newModel = profile.model() == null ? model : profile.model();
        return new Setup(
                host, workspace, newModel, profile, requireNonNullElse(profile.budget(), budget), toolsets, options);
    }

    public Setup withBudget(Budget budget) {
        return new Setup(host, workspace, model, profile, budget, toolsets, options);
    }

    public Setup withOption(String name, String value) {
        Map<String, String> all = new HashMap<>(options);
        all.put(name, value);
        return new Setup(host, workspace, model, profile, budget, toolsets, all);
    }

    public Setup withoutOption(String name) {
        Map<String, String> all = new HashMap<>(options);
        all.remove(name);
        return new Setup(host, workspace, model, profile, budget, toolsets, all);
    }
}
