package et.testing;

import static et.support.Threads.elsewhere;
import static et.support.Threads.thrownElsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.core.Entity;
import et.core.Failure;
import et.core.Scene;
import et.core.World;
import et.event.AEvent;
import et.event.Event;
import et.event.EventPolicy;
import et.event.EventSystem;
import et.event.Invoke;
import et.pool.Poolable;
import et.system.AwakeSystem1;
import et.system.DestroySystem;
import et.system.InitializeSystem;
import et.system.ObjectSystem;
import et.system.WorldSystem;
import et.timer.ATimer;
import et.timer.TimerComponent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TestWorldTest {
    static class Unit extends Entity {
        int hp = 100;
    }

    static class Poison extends Entity {
        int damage;
    }

    record Hit(Unit target, int damage) {}

    @EventPolicy(allowNoHandler = false, allowMultiHandler = false)
    record Order() {}

    @ObjectSystem
    static class PoisonSystem implements AwakeSystem1<Poison, Integer> {
        @Override
        public void awake(Poison self, Integer damage) {
            self.damage = damage;
            TimerComponent.of(self).newRepeatedTimer(1000, 1, self);
        }
    }

    @Invoke(1)
    static class PoisonTick extends ATimer<Poison> {
        @Override
        protected void run(Poison self) {
            self.publish(new Hit(self.parent(Unit.class), self.damage));
        }
    }

    @Event
    static class ApplyHit extends AEvent<Hit> {
        @Override
        protected void run(Scene scene, Hit hit) {
            if (hit.damage() < 0) {
                throw new IllegalArgumentException("negative damage");
            }
            hit.target().hp -= hit.damage();
        }
    }

    @ObjectSystem
    static class BadFarewell implements DestroySystem<Unit> {
        @Override
        public void destroy(Unit self) {
            throw new ArithmeticException("farewell");
        }
    }

    @WorldSystem
    static class Herald implements InitializeSystem {
        Herald(World world) {
            world.root().publish("constructed");
        }

        @Override
        public void initialize(World world) {
            world.root().publish("initialised");
        }
    }

    @Event
    static class Heckler extends AEvent<String> {
        @Override
        protected void run(Scene scene, String text) {
            throw new ArithmeticException(text);
        }
    }

    static class Score implements Poolable {
        int points;

        @Override
        public void clear() {
            points = 0;
        }
    }

    @Test
    void poisonHitsOnceASecond() {
        try (TestWorld test = TestWorld.of(PoisonSystem.class, PoisonTick.class, ApplyHit.class)) {
            Unit unit = test.root().addChild(Unit.class);
            unit.addComponent(Poison.class, 5);
            test.advance(Duration.ofSeconds(3));
            assertThat(unit.hp).isEqualTo(85);
            assertThat(test.events(Hit.class)).hasSize(3);
        }
    }

    @Test
    void aWorldStartsFromAPackage() {
        try (TestWorld test = TestWorld.scan("et.testing.greeting")) {
            test.root().publish(7);
            assertThat(test.events(String.class)).containsExactly("hello 7");
        }
    }

    @Test
    void aBuilderGivesSingletonsAndTheStartTimeIsChosen() {
        var given = new StringBuilder();
        try (TestWorld test = TestWorld.start(5000, builder -> builder.singleton(StringBuilder.class, given))) {
            assertThat(test.world().singleton(StringBuilder.class)).isSameAs(given);
            assertThat(test.world().now()).isEqualTo(5000);
        }
    }

    @Test
    void timeMovesInFramesAndEndsExactly() {
        try (TestWorld test = TestWorld.of()) {
            var times = new ArrayList<Long>();
            TimerComponent.of(test.world())
                    .every(1, null, () -> times.add(test.world().now()));
            test.step();
            test.frameMillis(50).step(2);
            test.advance(120);
            test.advance(0);
            test.jump(Duration.ofSeconds(1));
            assertThat(times).containsExactly(10L, 60L, 110L, 160L, 210L, 230L, 1230L);
            assertThat(test.world().frame()).isEqualTo(7);
        }
    }

    @Test
    void advancingUntilAConditionTellsHowLongItTook() {
        try (TestWorld test = TestWorld.of()) {
            var wait = TimerComponent.of(test.world()).waitAsync(250, null);
            assertThatThrownBy(() -> test.advanceUntil(wait::isDone, 100))
                    .isInstanceOf(AssertionError.class)
                    .hasMessage("The condition was still false after 100 ms.");
            assertThat(test.advanceUntil(wait::isDone, 150)).isEqualTo(150);
            assertThat(test.advanceUntil(wait::isDone, 150)).isZero();
        }
    }

    @Test
    void eventsAreRecordedByTypeInTheOrderTheirDeliveryBegan() {
        try (TestWorld test = TestWorld.of()) {
            EventSystem events = EventSystem.of(test.world());
            events.subscribe(Integer.class, number -> test.root().publish("inner"));
            events.post(test.root(), 2L);
            test.root().publish(1);
            assertThat(test.events(Object.class)).containsExactly(1, "inner");
            test.step();
            assertThat(test.events(Number.class)).containsExactly(1, 2L);
            test.clearEvents();
            assertThat(test.events(Object.class)).isEmpty();
        }
    }

    @Test
    void eventsOfStartUpAreRecorded() {
        try (TestWorld test = TestWorld.of(Herald.class)) {
            assertThat(test.events(String.class)).containsExactly("constructed", "initialised");
        }
    }

    @Test
    void aPooledEventKeepsItsDataOnceRecorded() {
        try (TestWorld test = TestWorld.of()) {
            for (int points = 1; points <= 2; points++) {
                Score score = EventSystem.of(test.world()).acquire(Score.class);
                score.points = points;
                test.root().publish(score);
            }
            assertThat(test.events(Score.class))
                    .extracting(score -> score.points)
                    .containsExactly(1, 2);
        }
    }

    @Test
    void aFailureAtStartUpOrOnAnotherThreadIsNotLost() {
        TestWorld test = TestWorld.start(builder -> builder.register(Herald.class, Heckler.class));
        var save = new CompletableFuture<Void>();
        test.world().observe(save);
        elsewhere(() -> save.completeExceptionally(new ArithmeticException("save")));

        assertThatThrownBy(test::close)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("were 3", "constructed", "save");
    }

    @Test
    void recordingIsNoHandler() {
        try (TestWorld test = TestWorld.of()) {
            var unhandled = new ArrayList<>();
            EventSystem events = EventSystem.of(test.world());
            events.onUnhandled(unhandled::add);
            assertThatIllegalStateException().isThrownBy(() -> test.root().publish(new Order()));
            events.subscribe(Order.class, order -> {});
            test.root().publish(new Order());
            assertThat(unhandled).hasSize(1);
            assertThat(test.events(Order.class)).hasSize(2);
        }
    }

    @Test
    void anUnexpectedFailureStopsTimeAtItsFrameAndIsThrownOnce() {
        try (TestWorld test = TestWorld.of(PoisonSystem.class, PoisonTick.class, ApplyHit.class)) {
            test.root().addChild(Unit.class).addComponent(Poison.class, -1);
            assertThatThrownBy(() -> test.advance(5000))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContainingAll("there was 1 by frame 100, at 1000 ms", "ApplyHit", "negative damage")
                    .hasCauseInstanceOf(IllegalArgumentException.class);
            assertThat(test.world().now()).isEqualTo(1000);
        }
    }

    @Test
    void closingReportsWhatFailedOutsideAFrameAndDuringTheClose() {
        TestWorld test = TestWorld.of(ApplyHit.class, BadFarewell.class);
        Unit unit = test.root().addChild(Unit.class);
        unit.publish(new Hit(unit, -1));
        assertThatThrownBy(test::close)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("were 2", "negative damage", "farewell")
                .hasSuppressedException(new ArithmeticException("farewell"));
        assertThat(unit.isDisposed()).isTrue();
        test.close();
    }

    @Test
    void aFloodOfFailuresIsCountedNotListed() {
        TestWorld test = TestWorld.of(BadFarewell.class);
        for (int i = 0; i < 1000; i++) {
            test.root().addChild(Unit.class);
        }
        assertThatThrownBy(test::close)
                .hasMessageContaining("were 1000")
                .message()
                .hasLineCount(11);
    }

    @Test
    void negativeDamageFails() {
        try (TestWorld test = TestWorld.of(PoisonSystem.class, PoisonTick.class, ApplyHit.class)) {
            test.root().addChild(Unit.class).addComponent(Poison.class, -1);
            Failure failure = test.expectFailure(IllegalArgumentException.class, () -> test.advance(1000));
            assertThat(failure.subject()).isInstanceOf(Hit.class);
            assertThat(test.expectFailures(() -> test.advance(3000))).hasSize(3);
        }
    }

    @Test
    void anExpectationIsNotMetByNoneSeveralAnotherOrAnEarlierFailure() {
        try (TestWorld test = TestWorld.of(ApplyHit.class)) {
            Runnable fail = () -> test.root().publish(new Hit(null, -1));
            Runnable failTwice = () -> List.of(fail, fail).forEach(Runnable::run);
            assertThatThrownBy(() -> test.expectFailures(test::step)).hasMessageContaining("were 0");
            assertThatThrownBy(() -> test.expectFailure(Exception.class, test::step))
                    .hasMessageContaining("were 0");
            assertThatThrownBy(() -> test.expectFailure(Exception.class, failTwice))
                    .hasMessageContaining("were 2");
            assertThatThrownBy(() -> test.expectFailure(ArithmeticException.class, fail))
                    .hasMessageContainingAll("ArithmeticException", "negative damage");
            fail.run();
            assertThatThrownBy(() -> test.expectFailure(Exception.class, () -> {}))
                    .hasMessageStartingWith("Expected no failure");
        }
    }

    @Test
    void advancingEndsWhenTheGameClosesItsWorld() {
        try (TestWorld test = TestWorld.of()) {
            World world = test.world();
            TimerComponent.of(world).after(30, null, world::close);
            test.advance(1000);
            assertThat(world.now()).isEqualTo(30);
            assertThatIllegalStateException().isThrownBy(test::step).withMessageContaining("closed");
        }
    }

    @Test
    void misuseIsRefusedAndMovesNoTime() {
        try (TestWorld test = TestWorld.of()) {
            assertThatIllegalArgumentException().isThrownBy(() -> test.advance(-1));
            assertThatIllegalArgumentException().isThrownBy(() -> test.advance(null));
            assertThatIllegalArgumentException().isThrownBy(() -> test.step(-1));
            assertThatIllegalArgumentException().isThrownBy(() -> test.frameMillis(0));
            assertThatIllegalArgumentException().isThrownBy(() -> test.events(int.class));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> test.advance(Duration.ofDays(36_500)))
                    .withMessageContaining("jump");
            assertThatIllegalStateException()
                    .isThrownBy(() -> test.expectFailures(() -> test.expectFailures(() -> {})));
            assertThat(thrownElsewhere(test::step)).hasMessageContaining("belongs to thread");
            EventSystem.of(test.world()).subscribe(String.class, text -> test.step());
            test.expectFailure(IllegalStateException.class, () -> test.root().publish("step"));
            test.jump(0);
            assertThat(test.world().now()).isZero();
        }
    }
}
