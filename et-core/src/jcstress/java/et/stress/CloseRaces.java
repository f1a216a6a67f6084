package et.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import et.Et;
import et.core.World;
import et.event.EventSystem;
import et.timer.TimerComponent;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;
import org.openjdk.jcstress.infra.results.ZI_Result;

/** An outcome that is not listed fails the run. */
public final class CloseRaces {
    private CloseRaces() {}

    @JCStressTest
    @State
    @Outcome(id = "true, 1", expect = ACCEPTABLE, desc = "Accepted, and delivered once")
    @Outcome(id = "false, 0", expect = ACCEPTABLE, desc = "Refused, and not delivered")
    public static class PostAgainstClose {
        private final Meeting<World> meeting = new Meeting<>();

        @Actor
        public void owner(ZI_Result result) {
            World world = Et.builder().start();
            EventSystem.of(world).subscribe(String.class, event -> result.r2++);
            meeting.race(world, world::close);
        }

        @Actor
        public void stranger(ZI_Result result) {
            meeting.join(world -> result.r1 = EventSystem.of(world).tryPost(world.root(), "event"));
        }
    }

    /** The task begins a save that needs another task, and then one more frame. */
    @JCStressTest
    @State
    @Outcome(id = "true, 1", expect = ACCEPTABLE, desc = "Accepted, and its save was waited for")
    @Outcome(id = "false, 0", expect = ACCEPTABLE, desc = "Refused, and not run")
    public static class ExecuteAgainstGracefulClose {
        private final Meeting<World> meeting = new Meeting<>();

        @Actor
        public void owner() {
            World world = Et.builder().start();
            meeting.race(world, () -> world.close(Duration.ofSeconds(10)));
        }

        @Actor
        public void stranger(ZI_Result result) {
            meeting.join(world -> {
                try {
                    world.execute(
                            () -> world.observe(CompletableFuture.supplyAsync(() -> TimerComponent.of(world), world)
                                    .thenCompose(timers -> timers.waitFrameAsync(null))
                                    .thenRun(() -> result.r2++)));
                    result.r1 = true;
                } catch (RejectedExecutionException refused) {
                    result.r1 = false;
                }
            });
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "completed", expect = ACCEPTABLE, desc = "On the owner, while the entity lived")
    @Outcome(id = "cancelled", expect = ACCEPTABLE, desc = "The close came first")
    public static class ResultAgainstClose {
        private final Meeting<CompletableFuture<String>> meeting = new Meeting<>();

        @Actor
        public void owner(L_Result result) {
            World world = Et.builder().start();
            Thread owner = Thread.currentThread();
            var load = new CompletableFuture<String>();
            CompletableFuture<String> outcome = world.root()
                    .await(load)
                    .thenApply(row ->
                            Thread.currentThread() == owner && !world.root().isDisposed())
                    .handle((safe, error) -> error != null ? "cancelled" : safe ? "completed" : "unsafe");
            meeting.race(load, world::close);
            result.r1 = outcome.getNow("pending");
        }

        @Actor
        public void stranger() {
            meeting.join(load -> load.complete("row"));
        }
    }
}
