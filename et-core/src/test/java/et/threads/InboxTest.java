package et.threads;

import static et.support.Heap.assertCollected;
import static et.support.Threads.askElsewhere;
import static et.support.Threads.elsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.core.Failure;
import et.core.World;
import et.event.EventSystem;
import et.event.Subscription;
import et.support.Threads;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class InboxTest extends WithWorlds {
    private final World world = start();
    private final EventSystem events = EventSystem.of(world);

    @Test
    void postsAndTasksShareOneQueueAndRunOnceOnTheOwnerAtTheNextFrame() {
        elsewhere(() -> {
            post(world, () -> log.add("post on " + Threads.name()));
            world.execute(() -> log.add("execute on " + Threads.name()));
            world.submit(() -> log.add("submit on " + Threads.name()));
            assertThat(tryPost(world, () -> log.add("tryPost on " + Threads.name())))
                    .isTrue();
        });
        assertThat(log).isEmpty();

        world.tick();
        world.tick();

        String owner = " on " + Threads.name();
        assertThat(log).containsExactly("post" + owner, "execute" + owner, "submit" + owner, "tryPost" + owner);
    }

    @Test
    void theInboxIsDrainedAfterTheClockIsReadAndBeforeUpdate() {
        world.root().addChild(Unit.class).onUpdate = note("update");
        world.execute(() -> log.add("task at " + world.now() + " in frame " + world.frame()));
        assertThat(log).isEmpty();

        clock.advance(40);
        world.tick();

        assertThat(log).containsExactly("task at 40 in frame 1", "update");
    }

    @Test
    void anEventThatPostsItselfAgainArrivesOnceAFrame() {
        var frames = new ArrayList<Long>();
        Subscription again = events.subscribe(String.class, event -> {
            frames.add(world.frame());
            events.post(world.root(), event);
        });
        events.post(world.root(), "again");

        world.tick();
        world.tick();
        world.tick();
        again.close();

        assertThat(frames).containsExactly(1L, 2L, 3L);
    }

    @Test
    void anotherThreadCanPostWhileAHandlerIsRunning() {
        post(world, () -> {
            elsewhere(() -> post(world, note("second")));
            log.add("first");
        });

        world.tick();
        assertThat(log).containsExactly("first");
        world.tick();
        assertThat(log).containsExactly("first", "second");
    }

    @Test
    void aPostedEventArrivesInItsScene() {
        Area area = world.root().addChild(Area.class);
        events.on(String.class).in(area).subscribe(log::add);

        events.post(world.root(), "for the root");
        events.post(area, "for the area");
        world.tick();

        assertThat(log).containsExactly("for the area");
        assertThat(events.droppedCount()).isZero();
    }

    @Test
    void anEventIsDroppedAndCountedIfItsSceneIsDisposedByItsTurn() {
        Area area = world.root().addChild(Area.class);
        events.post(area, new Do(area::dispose));
        events.post(area, new Do(note("too late")));
        post(world, note("root"));
        world.tick();
        assertThat(events.droppedCount()).isOne();

        assertThat(askElsewhere(() -> events.tryPost(area, new Do(note("later still")))))
                .isTrue();
        world.tick();

        assertThat(log).containsExactly("root");
        assertThat(askElsewhere(events::droppedCount)).isEqualTo(2);
    }

    @Test
    void anEventDoesNotFollowItsSceneIntoAnotherWorld() {
        World other = start();
        Area area = world.root().addChild(Area.class);
        events.post(area, new Do(note("followed")));

        area.detach();
        other.root().addChild(area);
        world.tick();
        other.tick();

        assertThat(log).isEmpty();
        assertThat(events.droppedCount()).isOne();
        assertThat(EventSystem.of(other).droppedCount()).isZero();
    }

    @Test
    void aSceneThatIsNotInThisWorldIsRefused() {
        World other = start();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.post(other.root(), "lost"))
                .withMessageContaining("belongs to another world");
        assertThatIllegalStateException()
                .isThrownBy(() -> events.tryPost(new Area(), "lost"))
                .withMessageContainingAll(Area.class.getName(), "is detached");
    }

    @Test
    void nullIsRefusedByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.post(null, "x"))
                .withMessageContaining("scene");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.post(world.root(), null))
                .withMessageContaining("event");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.execute(null))
                .withMessageContaining("task");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.submit(null))
                .withMessageContaining("task");
    }

    @Test
    void whatATaskOrHandlerThrowsIsAFailureAndTheRestStillRun() {
        world.execute(explode());
        post(world, explode());
        world.execute(note("last"));

        world.tick();

        assertThat(log).containsExactly("last");
        assertThat(takeFailures())
                .allMatch(failure -> failure.cause() == boom)
                .extracting(Failure::handler)
                .containsExactly(WithWorlds.class.getName() + "::lambda", DoHandler.class.getName());
    }

    @Test
    void submitGivesTheResultOrTheExceptionToItsFuture() {
        var broken = new IOException("disk");
        CompletableFuture<Long> good = world.submit(world::frame);
        CompletableFuture<Object> bad = world.submit(() -> {
            throw broken;
        });
        assertThat(good).isNotDone();

        world.tick();

        assertThat(good).isCompletedWithValue(1L);
        assertThatThrownBy(() -> bad.getNow(null)).cause().isSameAs(broken);
    }

    @Test
    void runningOutOfMemoryPassesThroughTheFrameAndLosesNoLaterMessage() {
        var fatal = new OutOfMemoryError("staged");
        world.execute(note("before"));
        CompletableFuture<Object> doomed = world.submit(() -> {
            throw fatal;
        });
        world.execute(note("after"));

        assertThatThrownBy(world::tick).isSameAs(fatal);
        world.execute(note("newer"));
        world.tick();

        assertThat(doomed).isCompletedExceptionally();
        assertThat(log).containsExactly("before", "after", "newer");
    }

    @Test
    void theWorldIsTheExecutorOfAnAsyncStage() {
        var loaded = new CompletableFuture<String>();
        CompletableFuture<String> where = loaded.thenApplyAsync(row -> Threads.name(), world);

        elsewhere(() -> loaded.complete("row"));
        world.tick();

        assertThat(where).isCompletedWithValue(Threads.name());
    }

    @Test
    @Tag("slow")
    void theInboxLetsGoOfWhatItHasDelivered() {
        Object event = new Object();
        Area area = world.root().addChild(Area.class);
        var eventReference = new WeakReference<>(event);
        var areaReference = new WeakReference<>(area);
        events.post(area, event);
        world.tick();
        area.dispose();
        event = null;
        area = null;

        assertCollected(eventReference, areaReference);
    }
}
