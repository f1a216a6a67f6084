package et.event;

import static et.support.Threads.thrownElsewhere;
import static org.assertj.core.api.Assertions.assertThat;

import et.core.Failure;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class ExecutorListenerTest extends EventFixture {
    @BeforeEach
    void startWorld() {
        start();
    }

    @Test
    void theFilterRunsInThePublishAndTheListenerOnTheExecutor() {
        events.on(Ping.class)
                .filter(ping -> log.add("filter"))
                .executor(tasks::add)
                .subscribe(ping -> log.add(Thread.currentThread().getName()));
        events.subscribe(Ping.class, logs("inline"));

        publish(new Ping());
        thrownElsewhere(this::runTasks);

        assertThat(log).containsExactly("filter", "inline", "stranger");
    }

    @Test
    void theWorldAsExecutorPutsTheListenerOffToTheNextFrame() {
        events.on(Ping.class).executor(world).subscribe(logs("listener"));
        events.onUnhandled(logs("unhandled"));
        assertThat(heard(new Ping())).isEmpty();

        world.tick();

        assertThat(log).containsExactly("listener");
    }

    @Test
    void aListenerThatHasEndedBeforeItsTaskRunsIsSkipped() {
        Unit unit = root.addChild(Unit.class);
        Subscription subscription = events.on(Ping.class).executor(tasks::add).subscribe(logs("closed"));
        events.on(Ping.class).owner(unit).executor(tasks::add).subscribe(logs("owned"));
        CompletableFuture<Void> done = events.publishAsync(root, new Ping());

        subscription.close();
        unit.dispose();
        runTasks();

        assertThat(log).isEmpty();
        assertThat(done).isCompleted();
    }

    @Test
    void aOnceListenerGetsExactlyOneTask() {
        events.on(String.class).once().executor(tasks::add).subscribe(log::add);

        publish("one");
        publish("two");
        runTasks();

        assertThat(log).containsExactly("one");
    }

    @Test
    void aOnceListenerThatHasEndedBeforeItsTaskRunsIsSkippedToo() {
        Unit unit = root.addChild(Unit.class);
        Subscription subscription = events.on(Ping.class).once().executor(world).subscribe(logs("closed"));
        events.on(Ping.class).once().owner(unit).executor(world).subscribe(logs("owned"));
        publish(new Ping());

        subscription.close();
        unit.dispose();
        world.tick();

        assertThat(log).isEmpty();
    }

    @Test
    void whatItThrowsIsAFailureOnTheWorldsThread() {
        events.on(Ping.class).executor(tasks::add).subscribe(fails());
        publish(new Ping());

        assertThat(thrownElsewhere(this::runTasks)).isNull();
        assertThat(takeFailures()).isEmpty();
        world.tick();

        assertThat(takeFailure()).isEqualTo(new Failure(EventFixture.class.getName() + "::lambda", new Ping(), boom));
    }

    @Test
    void aCancellationExceptionThatItThrowsIsAFailureAsItIsWithoutAnExecutor() {
        var cancelled = new CompletableFuture<Void>();
        cancelled.cancel(false);
        events.subscribe(Ping.class, ping -> cancelled.join());
        events.on(Ping.class).executor(tasks::add).subscribe(ping -> cancelled.join());

        publish(new Ping());
        runTasks();

        assertThat(takeFailures()).hasSize(2).allMatch(failure -> failure.cause() instanceof CancellationException);
    }

    @Test
    void anExecutorThatRefusesIsAFailureAndHoldsNothingUp() {
        events.on(Ping.class).executor(task -> fails().accept(task)).subscribe(logs("refused"));
        events.subscribe(Ping.class, logs("next"));

        assertThat(events.publishAsync(root, new Ping())).isCompleted();

        assertThat(log).containsExactly("next");
        assertThat(takeFailure().cause()).isSameAs(boom);
    }
}
