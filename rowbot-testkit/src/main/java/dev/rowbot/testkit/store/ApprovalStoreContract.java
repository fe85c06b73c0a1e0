package dev.rowbot.testkit.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.domain.approval.Answer;
import dev.rowbot.domain.approval.Approval;
import dev.rowbot.domain.approval.Clearance;
import dev.rowbot.domain.conversation.Event;
import dev.rowbot.ports.store.ApprovalStore;
import org.junit.jupiter.api.Test;

/** The promises of {@link ApprovalStore}. */
abstract class ApprovalStoreContract extends StoreFixture {
    private static final Answer YES = new Answer(Answer.Kind.APPROVED, "desk", null, START);
    private static final Answer NO = new Answer(Answer.Kind.DENIED, "desk", "Too much", START);

    private Approval ask(String id, String root, String source, int second) {
        Approval card = card(id, root, source, START.plusSeconds(second));
        log(root);
        log(source, new Event.ApprovalAsked(card));
        return card;
    }

    @Test
    void approvalsWaitOldestFirstInTheirRootConversation() {
        Approval late = ask("a_1", "root", "root", 3);
        Approval early = ask("a_2", "root", "child", 1);
        Approval elsewhere = ask("a_3", "other", "other", 2);

        ApprovalStore approvals = connect().approvals();
        assertThat(approvals.waiting()).containsExactly(early, elsewhere, late);
        assertThat(approvals.waiting(1, 1)).containsExactly(elsewhere);
        assertThat(approvals.waitingCount()).isEqualTo(3);
        assertThat(approvals.waitingIn("root")).containsExactly(early, late);
        assertThat(approvals.answerTo("a_1")).isEmpty();
    }

    @Test
    void theFirstAnswerStandsEverywhere() {
        Approval card = ask("a_1", "c", "c", 0);

        assertThat(connect().approvals().answer("a_1", NO)).isTrue();

        ApprovalStore approvals = connect().approvals();
        assertThat(approvals.answer("a_1", YES)).isFalse();
        assertThat(approvals.answerTo("a_1")).contains(NO);
        assertThat(approvals.find("a_1")).contains(card);
        assertThat(approvals.waiting()).isEmpty();
        assertThat(approvals.waitingIn("c")).isEmpty();
    }

    @Test
    void ofManyAnswersAtOnceOneIsFirst() {
        ask("a_1", "c", "c", 0);

        assertThat(race(store -> store.approvals().answer("a_1", YES))).containsOnlyOnce(true);
    }

    @Test
    void aWaitingTurnIsResumableFromItsAnswerUntilItsCallIsDecided() {
        log("root", new Event.TurnPaused());
        conversations().open(info("child", "root"));
        Approval card = ask("a_1", "root", "child", 0);
        assertThat(conversations().resumable()).isEmpty();

        connect().approvals().answer("a_1", YES);
        assertThat(conversations().resumable()).containsExactly("root");

        log("child", new Event.CallDecided(card.call(), null, Clearance.of(Clearance.Kind.GIVEN, "Asked.")));
        assertThat(conversations().resumable()).isEmpty();
    }

    @Test
    void anApprovalCannotBeAnsweredBeforeItIsAsked() {
        assertThat(connect().approvals().answer("a_1", YES)).isFalse();
        ask("a_1", "c", "c", 0);

        assertThat(connect().approvals().answerTo("a_1")).isEmpty();
    }
}
