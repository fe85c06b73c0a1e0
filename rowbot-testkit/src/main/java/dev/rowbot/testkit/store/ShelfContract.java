package dev.rowbot.testkit.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowbot.ports.store.Shelf;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The promises of {@link Shelf}. */
abstract class ShelfContract extends StoreFixture {
    @Test
    void aSwapHappensOnlyFromTheExpectedValue() {
        Shelf shelf = connect().shelf("jobs");

        assertThat(shelf.swap("k", "1", "2")).isFalse();
        assertThat(shelf.swap("k", null, null)).isTrue();
        assertThat(shelf.swap("k", null, "1")).isTrue();
        assertThat(shelf.swap("k", null, "2")).isFalse();
        assertThat(shelf.swap("k", null, null)).isFalse();
        assertThat(shelf.swap("k", "2", null)).isFalse();
        assertThat(shelf.swap("k", "1", "2")).isTrue();
        assertThat(connect().shelf("jobs").get("k")).contains("2");
        assertThat(shelf.swap("k", "2", null)).isTrue();
        assertThat(shelf.get("k")).isEmpty();
    }

    @Test
    void shelvesDoNotShareKeys() {
        connect().shelf("jobs").put("k", "1");

        assertThat(connect().shelf("devices").get("k")).isEmpty();
        assertThat(connect().shelf("devices").list("")).isEmpty();
    }

    @Test
    void aPrefixIsTakenLiterallyAndKeysComeInOrder() {
        Shelf shelf = connect().shelf("jobs");
        for (String key : List.of("a_b", "a_😀", "axb", "A_b", "a_", "a_B", "a", "b")) {
            shelf.put(key, "{}");
        }

        assertThat(shelf.list("a_").keySet()).containsExactly("a_", "a_B", "a_b", "a_😀");
        assertThat(shelf.list("%")).isEmpty();
        assertThat(shelf.list("")).hasSize(8);
    }

    @Test
    void noUpdateIsLostInARace() {
        race(store -> store.shelf("jobs").update("count", count -> Optional.of(count.orElse("") + "1")));

        assertThat(connect().shelf("jobs").get("count")).contains("111111");
    }
}
