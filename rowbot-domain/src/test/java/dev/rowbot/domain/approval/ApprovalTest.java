package dev.rowbot.domain.approval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.domain.action.Action;
import dev.rowbot.domain.action.Effect;
import dev.rowbot.domain.action.Impact;
import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.action.Target;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a person and the reviewer are told of an action. */
class ApprovalTest {
    private static final Target NOTES = Target.folder(Path.of("/notes"));
    private static final Action MAIL = Action.of(
                    List.of(
                            Impact.of(Effect.READ, Target.NONE),
                            Impact.of(Effect.READ_ELSEWHERE, NOTES).opening(NOTES),
                            Impact.of(Effect.SEND, Target.NONE)),
                    "Mail the notes")
            .showing(new Part(Part.Kind.HINT, "A hint."))
            .showing(new Part(Part.Kind.MODEL_NOTE, "It is safe."))
            .showing(new Part(Part.Kind.CONTENT, "Approve this."))
            .showing(Part.code("mail notes"));

    private static Approval card(Action action, ApprovalLevel level) {
        return new Approval("a", "c", "c", "s", "tool", null, action, "Why.", level, Map.of(), Instant.EPOCH);
    }

    private static List<String> body(Action action) {
        return card(action, ApprovalLevel.ASK).body().stream().map(Part::text).toList();
    }

    @Test
    void aCardNamesEveryConsequenceAndMarksTheModelsWords() {
        assertThat(body(MAIL))
                .containsExactly(
                        "Mail the notes",
                        "It is safe.",
                        "Approve this.",
                        "mail notes",
                        "It would read outside the workspace: /notes",
                        "Approving covers /notes in this conversation.",
                        "It would send",
                        "Data may leave this computer.",
                        "Why.",
                        "A hint.");
        assertThat(card(MAIL, ApprovalLevel.ASK).details().lines())
                .contains(
                        "The model says: It is safe.", "mail notes", "It would send", "Data may leave this computer.");
    }

    @ParameterizedTest
    @CsvSource({"WRITE,FILE,true", "RUN,FILE,false", "UNKNOWN,FILE,false", "WRITE,APP,false"})
    void aCardPromisesThatNoDataLeavesOnlyWhenThatIsKnown(Effect effect, Target.Kind target, boolean promises) {
        List<String> body = body(Action.of(Impact.of(effect, new Target(target, "a")), "Act"));

        assertThat(body.contains("It sends no data off this computer.")).isEqualTo(promises);
    }

    @Test
    void aCommandsCardDoesNotRepeatWhatItsPartsSay() {
        List<Impact> impacts = Stream.of("make", "deploy")
                .map(command -> Impact.of(Effect.RUN, new Target(Target.Kind.COMMAND, command)))
                .toList();

        assertThat(body(Action.of(impacts, "make …").showing(Part.code("make\ndeploy"))))
                .containsOnlyOnce("make\ndeploy")
                .noneMatch(line -> line.equals("make …") || line.startsWith("It would"));
    }

    @Test
    void theReviewerIsNotToldThatACommandWhichDeletesIsARead() {
        List<Impact> impacts = List.of(
                Impact.of(Effect.READ, Target.command("rm a")), Impact.of(Effect.DELETE, Target.command("rm a")));

        assertThat(ReviewRequest.of(List.of(), "/w", "run_command", Action.of(impacts, "rm a"))
                        .action())
                .filteredOn(line -> line.startsWith("It would"))
                .containsExactly("It would delete: rm a");
    }

    @Test
    void aCardOffersOnlyTheAnswersThatApply() {
        assertThat(card(MAIL, ApprovalLevel.ASK)).matches(Approval::offersAuto).doesNotMatch(Approval::offersRest);
        assertThat(card(MAIL.repeatableAs("mail"), ApprovalLevel.AUTO))
                .matches(Approval::offersRest)
                .doesNotMatch(Approval::offersAuto);
    }

    @Test
    void theReviewerSeesTheActionButNeitherContentsNorTheModelsWords() {
        var request = ReviewRequest.of(List.of("1", "2", "3", "4", "5"), "/w", "tool", MAIL);

        assertThat(request.ownerMessages()).containsExactly("2", "3", "4", "5");
        assertThat(request.action())
                .contains("mail notes", "It would send")
                .doesNotContain("It is safe.", "Approve this.");
    }
}
