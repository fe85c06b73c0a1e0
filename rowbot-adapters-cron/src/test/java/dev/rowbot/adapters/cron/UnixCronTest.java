package dev.rowbot.adapters.cron;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowbot.domain.RowbotException;
import dev.rowbot.domain.workflow.Schedule;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnixCronTest {
    private final UnixCron cron = new UnixCron();

    private List<String> times(String fields, String after, int count) {
        var schedule = new Schedule(fields, "Europe/Berlin");
        return Stream.iterate(OffsetDateTime.parse(after).toInstant(), time -> cron.next(schedule, time))
                .skip(1)
                .limit(count)
                .map(time -> time.atZone(ZoneId.of(schedule.zone()))
                        .toOffsetDateTime()
                        .toString())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 9 * * mon-fri | 2030-01-07T09:00+01:00
            0  9 * * 7      | 2030-01-06T09:00+01:00
            0 9 * * 0       | 2030-01-06T09:00+01:00
            0 9 * * 6-7     | 2030-01-05T09:00+01:00
            0 9 20 * 1      | 2030-01-07T09:00+01:00
            */20 * * * *    | 2030-01-04T10:20+01:00
            0 0 29 feb *    | 2032-02-29T00:00+01:00
            @Monthly        | 2030-02-01T00:00+01:00
            """)
    void readsWhatACrontabHolds(String fields, String next) {
        assertThat(times(fields, "2030-01-04T10:00:00.5+01:00", 1)).containsExactly(next);
    }

    @Test
    void aTimeThatTheClocksJumpOverComesAtTheChange() {
        assertThat(times("30 2 * * *", "2030-03-30T12:00+01:00", 2))
                .containsExactly("2030-03-31T03:00+02:00", "2030-04-01T02:30+02:00");
    }

    @Test
    void aTimeThatTheClocksRepeatComesOnce() {
        assertThat(times("30 2 * * *", "2030-10-26T12:00+02:00", 2))
                .containsExactly("2030-10-27T02:30+02:00", "2030-10-28T02:30+01:00");
        assertThat(times("30 2 * * *", "2030-10-27T02:10+01:00", 1)).containsExactly("2030-10-28T02:30+01:00");
    }

    @Test
    void anHourlyScheduleKeepsItsPaceThroughBothChanges() {
        assertThat(times("0 * * * *", "2030-10-27T01:30+02:00", 3))
                .containsExactly("2030-10-27T02:00+02:00", "2030-10-27T02:00+01:00", "2030-10-27T03:00+01:00");
        assertThat(times("0 * * * *", "2030-03-31T00:30+01:00", 3))
                .containsExactly("2030-03-31T01:00+01:00", "2030-03-31T03:00+02:00", "2030-03-31T04:00+02:00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "daily", "61 * * * *", "* * * *", "0 0 9 * * *", "*/0 * * * *", "0 0 30 2 *"})
    void refusesWhatIsNoSchedule(String fields) {
        assertThatThrownBy(() -> times(fields, "2030-01-01T00:00Z", 1))
                .isInstanceOf(RowbotException.class)
                .hasMessageContaining("schedule");
    }
}
