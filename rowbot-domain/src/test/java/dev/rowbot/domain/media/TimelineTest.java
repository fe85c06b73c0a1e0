package dev.rowbot.domain.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private static final Path FILE = Path.of("/a.mp4");
    private static final Map<Path, Footage> TEN_SECONDS =
            Map.of(FILE, new Footage(10, new Size(641, 361), 30, true, true));

    @Test
    void aClipIsCutAtItsFilesEndAndLastsAsItsSpeedSays() {
        Timeline timeline = Timeline.of(joining(Clip.of(FILE, 0, 1, 0.5), Clip.of(FILE, 6, 99, 4)), TEN_SECONDS);

        assertThat(timeline.result()).isEqualTo(new Footage(3, new Size(640, 360), 30, true, true));
        assertThat(timeline.spans(Caption.Style.LABEL))
                .containsExactly(new Timeline.Span("0.5×", 0, 2), new Timeline.Span("4×", 2, 3));
    }

    @Test
    void textsThatOverlapBecomeLinesOfOne() {
        Edit edit = joining(Clip.whole(FILE))
                .with(List.of(caption("a", 1, 3), caption("b", 2, 50), caption("late", 11, 12)));
        Timeline timeline = Timeline.of(edit, TEN_SECONDS);

        assertThat(timeline.spans(Caption.Style.CAPTION))
                .containsExactly(
                        new Timeline.Span("a", 1, 2), new Timeline.Span("a\nb", 2, 3), new Timeline.Span("b", 3, 10));
        assertThat(timeline.missedTexts()).isEqualTo(1);
    }

    @Property(tries = 200, seed = "8")
    void theResultHasEvenSidesWithinTheHeightAskedFor(
            @ForAll @IntRange(min = 1, max = 9_000) int width,
            @ForAll @IntRange(min = 1, max = 9_000) int height,
            @ForAll @IntRange(min = 16, max = 4_096) int most) {
        var edit = new Edit(List.of(Clip.whole(FILE)), List.of(), List.of(), null, most, false, List.of());
        Size size = Timeline.of(edit, Map.of(FILE, new Footage(1, new Size(width, height), 30, false, true)))
                .size();

        assertThat(size.width()).isEven().isBetween(2, 4_096);
        assertThat(size.height()).isEven().isBetween(2, most);
    }

    @Test
    void whatCannotBeMadeIsRefusedWithItsReason() {
        List<Clip> whole = List.of(Clip.whole(FILE));
        var zoom = new Zoom(1, 3, 0.5, 0.5, 2);

        assertThatThrownBy(() -> Clip.of(FILE, 2, 1, 1)).hasMessageContaining("end after it starts");
        assertThatThrownBy(() -> Clip.of(FILE, 0, 1, 0)).hasMessage("speed must be from 0.1 to 100, not 0.");
        assertThatThrownBy(() -> Clip.of(FILE, Double.NaN, 1, 1)).hasMessageContaining("not NaN");
        assertThatThrownBy(TimelineTest::joining).hasMessageContaining("number of clips");
        assertThatThrownBy(() -> new Edit(whole, List.of(), List.of(zoom, zoom), null, null, false, List.of()))
                .hasMessageContaining("overlap");
        assertThatThrownBy(() -> Timeline.of(joining(Clip.of(FILE, 10, 11, 1)), TEN_SECONDS))
                .hasMessageContaining("is 10 s long");
        assertThatThrownBy(() -> Timeline.of(
                        new Edit(whole, List.of(), List.of(), new Crop(600, 0, 100, 100), null, false, List.of()),
                        TEN_SECONDS))
                .hasMessageContaining("641×361");
    }

    private static Caption caption(String text, double start, double end) {
        return new Caption(Caption.Style.CAPTION, text, start, end);
    }

    private static Edit joining(Clip... clips) {
        return new Edit(List.of(clips), List.of(), List.of(), null, null, false, List.of());
    }
}
