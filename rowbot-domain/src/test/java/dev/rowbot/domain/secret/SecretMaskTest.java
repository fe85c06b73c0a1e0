package dev.rowbot.domain.secret;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class SecretMaskTest {
    private final SecretMask mask = new SecretMask(Map.of("SHORT", "abcdefgh", "LONG", "abcdefgh-ijk", "TINY", "x"));

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of("abcdefgh", "-ijk", "abcd", " ", "[secret LONG]", "x")
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "42", tries = 300)
    void hidingLeavesNoSecretAndCanBeUndone(@ForAll("texts") String text) {
        SecretMask.Masked masked = mask.hide(text);

        assertThat(masked.text()).doesNotContain("abcdefgh");
        assertThat(mask.reveal(masked.text(), masked.hidden())).isEqualTo(text);
    }

    @Test
    void theLongerSecretWinsAndDummyValuesAreLeftAlone() {
        assertThat(mask.mask("x abcdefgh-ijk")).isEqualTo("x [secret LONG]");
    }
}
