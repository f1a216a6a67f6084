package et.timer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import et.core.Scene;
import et.event.EventPolicy;
import et.event.EventSystem;
import et.pool.Poolable;
import java.util.List;
import org.junit.jupiter.api.Test;

class PublishAfterTest extends TimerFixture {
    private final EventSystem events = EventSystem.of(world);
    private final Scene scene = world.root().addChild(Scene.class);

    public static final class Pulse implements Poolable {
        int beats;
        int clears;

        @Override
        public void clear() {
            beats = 0;
            clears++;
        }
    }

    @Test
    void theEventIsPublishedInItsSceneAfterTheDelayToWhoeverListensByThen() {
        timers.publishAfter(100, scene, "boom");
        tickAt(99);
        events.on(String.class).in(scene).subscribe(this::note);
        events.on(String.class).in(world.root()).subscribe(event -> note("wrong scene"));

        tickAt(100, 200);

        assertThat(fired).containsExactly("boom@100");
    }

    @Test
    void itsIdRemovesAndReschedulesIt() {
        events.subscribe(String.class, this::note);

        timers.remove(timers.publishAfter(10, scene, "removed"));
        timers.reschedule(timers.publishAfter(10, scene, "moved"), 20);
        tickAt(10, 20);

        assertThat(fired).containsExactly("moved@20");
    }

    @Test
    void itEndsWithItsScene() {
        events.subscribe(String.class, this::note);
        timers.publishAfter(10, scene, "never");

        scene.dispose();

        assertThat(timers.pending()).isZero();
        tickAt(10);
        assertThat(fired).isEmpty();
    }

    @EventPolicy(allowNoHandler = false)
    record MustBeHeard() {}

    @Test
    void anEventThatMustBeHeardAndIsNotIsAFailure() {
        timers.publishAfter(10, scene, new MustBeHeard());
        timers.after(10, null, noting("next"));

        tickAt(10);

        assertThat(takeOnlyFailure().cause()).hasMessageContaining("MustBeHeard");
        assertThat(fired).containsExactly("next@10");
    }

    @Test
    void aPooledEventThatSchedulesItselfAgainIsRecycledAfterItsLastDelivery() {
        events.subscribe(Pulse.class, pulse -> {
            note(++pulse.beats);
            if (pulse.beats < 3) {
                timers.publishAfter(10, scene, pulse);
            }
        });
        Pulse pulse = events.acquire(Pulse.class);
        timers.publishAfter(10, scene, pulse);

        tickAt(10, 20, 30, 40);

        assertThat(fired).containsExactly("1@10", "2@20", "3@30");
        assertThat(pulse.clears).isOne();
        assertThat(events.acquire(Pulse.class)).isSameAs(pulse);
    }

    @Test
    void aPooledEventWhoseTimerEndsUnfiredIsRecycled() {
        Pulse removed = events.acquire(Pulse.class);
        Pulse orphaned = events.acquire(Pulse.class);
        timers.publishAfter(10, scene, orphaned);

        timers.remove(timers.publishAfter(10, scene, removed));
        scene.dispose();

        assertThat(List.of(removed.clears, orphaned.clears)).containsOnly(1);
    }

    @Test
    void aPooledEventThatIsWaitingCannotBeScheduledTwice() {
        Pulse pulse = events.acquire(Pulse.class);
        timers.publishAfter(10, scene, pulse);

        assertThatIllegalStateException()
                .isThrownBy(() -> timers.publishAfter(20, scene, pulse))
                .withMessageContaining("Pulse");
        assertThat(timers.pending()).isOne();
    }

    @Test
    void aRefusedCallLeavesAPooledEventWithTheCaller() {
        events.subscribe(Pulse.class, pulse -> note(pulse.beats));
        Pulse pulse = events.acquire(Pulse.class);
        pulse.beats = 7;
        assertThatIllegalArgumentException().isThrownBy(() -> timers.publishAfter(-1, scene, pulse));

        timers.publishAfter(1, scene, pulse);
        tickAt(1);

        assertThat(fired).containsExactly("7@1");
    }

    @Test
    void anEventThatTheCallerMadeIsNeverRecycled() {
        Pulse pulse = new Pulse();
        timers.publishAfter(10, scene, pulse);
        timers.remove(timers.publishAfter(10, scene, pulse));

        tickAt(10);

        assertThat(pulse.clears).isZero();
    }
}
