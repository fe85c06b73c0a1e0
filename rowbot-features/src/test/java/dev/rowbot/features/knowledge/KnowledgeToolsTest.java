package dev.rowbot.features.knowledge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbot.adapters.lucene.LuceneRanker;
import dev.rowbot.domain.action.Part;
import dev.rowbot.domain.approval.ApprovalLevel;
import dev.rowbot.domain.conversation.Step;
import dev.rowbot.domain.conversation.StepStatus;
import dev.rowbot.engine.MemoryStore;
import dev.rowbot.testkit.RowbotExtension;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KnowledgeToolsTest {
    private final Knowledge knowledge = new Knowledge(new MemoryStore(), new LuceneRanker());

    @RegisterExtension
    final RowbotExtension bot = RowbotExtension.at(ApprovalLevel.ASK).with(KnowledgeTools.using(knowledge));

    @Test
    void aNoteIsSavedOnlyOnceItsCardIsApprovedAndThenFoundEverywhere() {
        Step waiting = bot.call("knowledge", Map.of("action", "add", "text", "Releases go out on Tuesdays"));

        assertThat(waiting.action().parts()).contains(Part.code("Releases go out on Tuesdays"));
        assertThat(knowledge.list()).isEmpty();
        bot.approve(waiting);
        knowledge.add("The cat is called Tom");

        Step found = bot.rowbot()
                .conversation()
                .gate()
                .submit("knowledge", "{\"action\": \"search\", \"text\": \"when to release\"}");
        assertThat(found.output()).contains("Tuesdays").doesNotContain("Tom");
        assertThat(bot.call("knowledge", Map.of("action", "search")).output()).contains("Tuesdays", "Tom");
    }

    @Test
    void anApprovalToForgetDoesNotCoverWhatTheUserWroteSince() {
        Note note = knowledge.add("Old words");
        Step waiting = bot.call("knowledge", Map.of("action", "forget", "id", note.id()));
        knowledge.edit(note.id(), "New words");

        Step again = bot.approve(waiting);

        assertThat(knowledge.list()).containsExactly(new Note(note.id(), "New words"));
        assertThat(bot.approve(again).status()).isEqualTo(StepStatus.DONE);
        assertThat(knowledge.list()).isEmpty();
    }

    @Test
    void aSecretIsNotSavedInANote() {
        bot.configured(builder -> builder.secrets(() -> Map.of("TOKEN", "hunter2hunter2")));

        bot.approve(bot.call("knowledge", Map.of("action", "add", "text", "The token is hunter2hunter2")));

        assertThat(knowledge.list().get(0).text()).startsWith("The token is").doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{\"action\": \"add\"}", "{\"action\": \"forget\"}", "{\"action\": \"forget\", \"id\": \"n_0\"}"
            })
    void aCallThatCannotWorkFailsWithoutACard(String arguments) {
        assertThat(bot.call("knowledge", arguments).status()).isEqualTo(StepStatus.FAILED);
    }

    @Test
    void theSameTextIsOneNoteAndALongOneIsRefused() {
        assertThat(knowledge.add("Tea, no sugar ")).isEqualTo(knowledge.add("Tea, no sugar"));
        assertThatThrownBy(() -> knowledge.add("a".repeat(4_001))).hasMessageContaining("4,000");
    }
}
