package et.event;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import et.Et;
import et.core.World;
import et.rule.GameEvent;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PoolOverflowTest {
    @Test
    void anEventThatThePoolHadNoRoomForStillCannotBeSentTwice() {
        try (World world = Et.builder().start()) {
            EventSystem events = EventSystem.of(world);
            List<GameEvent> burst = Stream.generate(() -> events.acquire(GameEvent.class))
                    .limit(1025)
                    .toList();
            burst.forEach(world.root()::publish);

            assertThatIllegalStateException()
                    .isThrownBy(() -> world.root().publish(burst.get(1024)))
                    .withMessageContaining("sent already");
        }
    }
}
