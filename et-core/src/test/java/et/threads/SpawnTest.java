package et.threads;

import static et.support.Threads.askElsewhere;
import static et.support.Threads.resultOf;
import static et.support.Threads.waitFor;
import static et.support.Threads.waitUntil;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.Et;
import et.core.World;
import et.scan.ConfigurationException;
import et.support.Threads;
import et.system.InitializeSystem;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class SpawnTest extends WithWorlds {
    @Test
    void spawnReturnsOnceStartUpHasRunOnTheNamedThread() {
        closeLater(initializing(world -> log.add(Threads.name())).spawn("map", 1000));

        assertThat(log).containsExactly("map");
    }

    @Test
    void aSpawnedWorldTicksByItself() {
        World world = spawn("map");

        long first = resultOf(world.submit(world::frame));

        assertThat(resultOf(world.submit(world::frame))).isGreaterThan(first);
    }

    @Test
    void aWorldSpawnedByADaemonStillKeepsTheProgramAlive() {
        World world = closeLater(askElsewhere(() -> builder().spawn("map", 1000)));

        assertThat(threadOf(world).isDaemon()).isFalse();
    }

    @Test
    void spawnThrowsWhatStartUpThrewAndLeavesNoThread() {
        var thread = new AtomicReference<Thread>();
        Et.Builder broken = initializing(world -> {
            thread.set(Thread.currentThread());
            throw boom;
        });

        assertThatExceptionOfType(ConfigurationException.class)
                .isThrownBy(() -> broken.spawn("map", 1000))
                .withMessageContaining("boom");
        waitUntil(() -> !thread.get().isAlive());
    }

    @Test
    void anErrorAtStartUpReachesTheSpawnerAsItIs() {
        var error = new LinkageError("no clock");
        InstantSource broken = () -> {
            throw error;
        };

        assertThatThrownBy(() -> builder().clock(broken).spawn("map", 1000)).isSameAs(error);
    }

    @Test
    void badArgumentsAreRefusedBeforeAnythingStarts() {
        Et.Builder builder = initializing(world -> log.add("started"));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.spawn(null, 30))
                .withMessageContaining("name");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.spawn("map", 0))
                .withMessageContaining("fps");
        assertThat(log).isEmpty();
    }

    @Test
    void closingDeliversEveryPostEndsTheThreadAndRefusesMore() {
        World world = spawn("map");
        Thread thread = threadOf(world);
        for (int i = 0; i < 1000; i++) {
            post(world, note("delivered"));
        }

        world.close();
        assertThat(thread.isAlive()).isFalse();
        world.close();

        assertThatExceptionOfType(RejectedExecutionException.class).isThrownBy(() -> post(world, note("late")));
        assertThat(tryPost(world, note("late"))).isFalse();
        assertThat(log).hasSize(1000).containsOnly("delivered");
    }

    @Test
    void stopClosesASpawnedWorldOnItsOwnThread() {
        World world = spawn("map");
        world.execute(() -> world.root().addChild(Unit.class).onDestroy = () -> log.add(Threads.name()));
        Thread thread = threadOf(world);

        world.stop();

        waitUntil(() -> !thread.isAlive());
        assertThat(log).containsExactly("map");
    }

    @Test
    void anInterruptClosesASpawnedWorld() {
        World world = spawn("map");
        Thread thread = threadOf(world);

        thread.interrupt();

        waitUntil(() -> !thread.isAlive());
        assertThat(world.root().isDisposed()).isTrue();
    }

    @Test
    void aSpawnedWorldCanCloseItself() {
        World world = spawn("map");
        Thread thread = threadOf(world);

        world.execute(() -> {
            world.close();
            log.add("still open: " + !world.root().isDisposed());
        });

        waitUntil(() -> !thread.isAlive());
        assertThat(log).containsExactly("still open: true");
        assertThat(world.root().isDisposed()).isTrue();
    }

    @Test
    void aWorldThatClosesDuringStartUpEndsQuietly() {
        var thread = new AtomicReference<Thread>();
        World world = initializing(starting -> {
                    thread.set(Thread.currentThread());
                    thread.get().setUncaughtExceptionHandler((where, thrown) -> log.add("uncaught " + thrown));
                    starting.close();
                })
                .spawn("map", 1000);

        waitUntil(() -> !thread.get().isAlive());

        assertThat(world.frame()).isZero();
        assertThat(log).isEmpty();
    }

    @Test
    void aFatalErrorClosesTheWorldAndStillDeliversWhatWasAccepted() {
        World world = spawn("map");
        Thread thread = threadOf(world);
        thread.setUncaughtExceptionHandler((where, thrown) -> log.add(thrown.getMessage()));

        world.execute(() -> {
            world.execute(note("accepted"));
            throw new OutOfMemoryError("staged");
        });

        waitUntil(() -> !thread.isAlive());
        assertThat(log).containsExactly("accepted", "staged");
        assertThat(tryPost(world, note("late"))).isFalse();
    }

    @Test
    void closeBlocksUntilTheWorldHasClosedEvenIfTheCallerIsInterrupted() {
        World world = spawn("map");
        var destroying = new CountDownLatch(1);
        var mayFinish = new CountDownLatch(1);
        world.execute(() -> world.root().addChild(Unit.class).onDestroy = () -> {
            destroying.countDown();
            waitFor(mayFinish);
            log.add("destroyed");
        });
        Thread closer = Threads.start(() -> {
            world.close();
            log.add("returned, interrupted: " + Thread.interrupted());
        });
        waitFor(destroying);

        closer.interrupt();
        waitUntil(() -> !closer.isAlive() || (!closer.isInterrupted() && closer.getState() == Thread.State.WAITING));
        mayFinish.countDown();

        waitUntil(() -> !closer.isAlive());
        assertThat(log).containsExactly("destroyed", "returned, interrupted: true");
    }

    @Test
    void theGraceThatAnotherThreadAsksForIsGiven() {
        World world = spawn("map");
        var save = new CompletableFuture<Void>();
        world.execute(() -> world.root().addChild(Unit.class).onDestroy = () -> {
            world.observe(save);
            world.execute(() -> world.execute(() -> save.complete(null)));
        });

        world.close(Duration.ofSeconds(20));

        assertThat(save).isCompleted();
        assertThat(Thread.interrupted()).isFalse();
    }

    private Et.Builder initializing(InitializeSystem system) {
        return builder().singleton(InitializeSystem.class, system);
    }

    private static Thread threadOf(World world) {
        return resultOf(world.submit(Thread::currentThread));
    }
}
