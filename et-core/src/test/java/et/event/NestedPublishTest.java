package et.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import et.Et;
import et.core.Failure;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class NestedPublishTest extends EventFixture {
    record Left() {}

    record Right() {}

    @EventPolicy(allowNoHandler = false)
    record Urgent() {}

    @Event
    static class OnPing extends Scripted<Ping> {}

    @Event
    static class OnPingToo extends Scripted<Ping> {}

    @Event
    static class OnPong extends Scripted<Pong> {}

    @Event
    static class OnLeft extends Scripted<Left> {}

    @Event
    static class OnRight extends Scripted<Right> {}

    @Test
    void nestedPublishesRunDepthFirstAndHaveFinishedWhenTheyReturn() {
        start(OnPing.class, OnPingToo.class, OnPong.class, OnLeft.class, OnRight.class);
        when(OnPing.class, ping -> {
            publish(new Left());
            log.add("returned");
            publish(new Right());
        });
        when(OnLeft.class, left -> publish(new Pong()));

        assertThat(heard(new Ping())).containsExactly("OnPing", "OnLeft", "OnPong", "returned", "OnRight", "OnPingToo");
    }

    @Test
    void aFailureInsideANestedPublishDoesNotReachTheOuterHandler() {
        start(OnPing.class, OnPong.class);
        when(OnPing.class, ping -> {
            publish(new Pong());
            log.add("returned");
        });
        when(OnPong.class, fails());

        assertThat(heard(new Ping())).containsExactly("OnPing", "OnPong", "returned");
        assertThat(takeFailure().handler()).isEqualTo(OnPong.class.getName());
    }

    @Test
    void nestingRightUpToTheLimitIsAllowed() {
        start(builder(OnPing.class).maxPublishDepth(10));
        when(OnPing.class, ping -> {
            if (log.size() < 10) {
                publish(ping);
            }
        });

        assertThat(heard(new Ping())).hasSize(10);
    }

    @Test
    void oneFailureGivesTheChainOfTypesAndPointsToPost() {
        start(builder(OnPing.class, OnPong.class, OnLeft.class, OnRight.class).maxPublishDepth(3));
        Right tooDeep = new Right();
        when(OnPing.class, ping -> publish(new Pong()));
        when(OnPong.class, pong -> publish(new Left()));
        when(OnLeft.class, left -> publish(tooDeep));

        for (int round = 0; round < 2; round++) {
            assertThat(heard(new Ping())).containsExactly("OnPing", "OnPong", "OnLeft");
            Failure failure = takeFailure();
            assertThat(failure.subject()).isSameAs(tooDeep);
            assertThat(failure.cause())
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContainingAll(
                            "deeper than 3", ": Ping -> Pong -> Left -> Right.", "post", "maxPublishDepth");
        }
    }

    @Test
    void twoHandlersThatEachRepublishTheirEventEndAtOnce() {
        start(OnPing.class, OnPingToo.class, OnPong.class);
        when(OnPing.class, this::republish);
        when(OnPingToo.class, this::republish);

        assertThat(heard(new Ping())).hasSize(2 * 64);

        assertThat(takeFailure().cause()).hasMessageContainingAll("64", "Ping -> Ping");
        assertThat(heard(new Pong())).containsExactly("OnPong");
    }

    @Test
    void soDoTwoListeners() {
        start();
        events.subscribe(Ping.class, logs("one").andThen(this::republish));
        events.subscribe(Ping.class, logs("two").andThen(this::republish));

        assertThat(heard(new Ping())).hasSize(2 * 64);
        assertThat(takeFailure().cause()).hasMessageContaining("Ping -> Ping");
    }

    @Test
    void onceTheLimitIsHitEvenShallowPublishesAreDroppedUntilTheOutermostReturns() {
        start(builder(OnPing.class, OnPong.class, OnLeft.class).maxPublishDepth(3));
        when(OnPing.class, ping -> {
            publish(new Pong());
            publish(new Left());
            publish(new Urgent());
            log.add("failures " + takeFailures().size());
        });
        when(OnPong.class, this::republish);
        events.onUnhandled(logs("unhandled"));

        assertThat(heard(new Ping())).containsExactly("OnPing", "OnPong", "OnPong", "failures 0");

        assertThat(takeFailure().cause()).hasMessageContaining(": Ping -> Pong -> Pong -> Pong.");
        assertThat(heard(new Left())).containsExactly("OnLeft");
    }

    @Test
    void aDroppedPublishAsyncIsDoneAtOnce() {
        start(builder(OnPing.class, OnPong.class).maxPublishDepth(1));
        when(
                OnPing.class,
                ping -> log.add("done " + events.publishAsync(root, new Pong()).isDone()));

        assertThat(heard(new Ping())).containsExactly("OnPing", "done true");
        assertThat(takeFailure().subject()).isEqualTo(new Pong());
    }

    @Test
    void theFailureSinkCanPublishWhenItHearsOfALoop() {
        start(builder(OnPing.class, OnPong.class).maxPublishDepth(1).onFailure(failure -> publish(new Pong())));
        when(OnPing.class, this::republish);

        assertThat(heard(new Ping())).containsExactly("OnPing", "OnPong");
    }

    @Test
    void aLoopThroughOnUnhandledIsStoppedToo() {
        start(builder().maxPublishDepth(5));
        events.onUnhandled(logs("unhandled").andThen(this::republish));

        assertThat(heard(new Ping())).hasSize(5);
        assertThat(takeFailure().cause()).hasMessageContaining("deeper than 5");
    }

    @Test
    void anEventThatItsHandlerPostsAgainArrivesOncePerFrameWhateverTheLimit() {
        start(builder(OnPing.class).maxPublishDepth(1));
        when(OnPing.class, ping -> events.tryPost(root, ping));
        events.post(root, new Ping());

        for (int frame = 1; frame <= 3; frame++) {
            world.tick();
            assertThat(log).hasSize(frame);
        }
    }

    @Test
    void aLimitBelowOneIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Et.builder().maxPublishDepth(0))
                .withMessageContaining("maxPublishDepth");
    }

    /** Gives up in the end, so that a broken limit fails the test instead of hanging it. */
    private void republish(Object event) {
        if (log.size() < 500) {
            publish(event);
        }
    }
}
