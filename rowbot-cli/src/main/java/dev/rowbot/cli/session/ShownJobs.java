package dev.rowbot.cli.session;

import com.google.inject.Injector;
import dev.rowbot.cli.feature.Feature;
import dev.rowbot.cli.view.Block;
import dev.rowbot.cli.view.Transcript;
import dev.rowbot.domain.action.Part;
import dev.rowbot.engine.Rowbot;
import dev.rowbot.engine.job.Job;
import jakarta.inject.Inject;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Describes the jobs that a transcript mentions. The line of one that still ran is followed by another once it ends. */
final class ShownJobs {
    private final Rowbot rowbot;
    private final List<Feature> features;
    private final Injector injector;
    private final Set<String> shownRunning = new LinkedHashSet<>();

    @Inject
    ShownJobs(Rowbot rowbot, List<Feature> features, Injector injector) {
        this.rowbot = rowbot;
        this.features = features;
        this.injector = injector;
    }

    Optional<String> describe(String id) {
        if (isRunning(id)) {
            shownRunning.add(id);
        }
        return features.stream()
                .flatMap(feature -> feature.describeJob(id, injector).stream())
                .findFirst();
    }

    /** How the jobs that were shown running have ended since the last call. */
    List<Block> endings() {
        List<String> ended = shownRunning.stream().filter(id -> !isRunning(id)).toList();
        ended.forEach(shownRunning::remove);
        return ended.stream()
                .flatMap(id -> describe(id).map(words -> ending(id, words)).stream())
                .toList();
    }

    void forget() {
        shownRunning.clear();
    }

    private Block ending(String id, String words) {
        List<String> files = rowbot.processes()
                .find(id)
                .map(Job::ending)
                .map(Job.Ending::files)
                .orElse(List.of());
        return Transcript.receipt(List.of(Part.text(words)), files);
    }

    private boolean isRunning(String id) {
        return rowbot.processes().find(id).filter(Job::isRunning).isPresent();
    }
}
