package et.bench;

import et.Et;
import et.core.Entity;
import et.event.EventSystem;
import et.event.Invoke;
import et.event.Subscription;
import et.timer.ATimer;
import et.timer.TimerComponent;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Hangs a crowd on one thing and ends it all, to show that ten times as many take about ten times as long. */
public class CrowdBenchmark extends Timed {
    static final int EXPIRE = 1;

    @Param("et")
    public String library;

    @Param("100000")
    public int size;

    private Stage stage;
    private Subscription[] subscriptions;
    private long expected;
    private long counted;

    record Roll() {}

    @Invoke(EXPIRE)
    static final class Expire extends ATimer<Entity> {
        @Override
        protected void run(Entity owner) {
            throw new IllegalStateException("No time passes here, so no timer may fire.");
        }
    }

    @Setup
    public void setUp() {
        Pollution.of(library);
        stage = new Stage(Et.builder().register(Expire.class));
        subscriptions = new Subscription[size];
    }

    @Benchmark
    public void children() {
        Entity parent = stage.scene.addChild(Entity.class);
        for (int i = 0; i < size; i++) {
            parent.addChild(Entity.class);
        }
        counted += parent.children().size();
        parent.dispose();
        expected += size;
    }

    @Benchmark
    public void listeners() {
        EventSystem events = EventSystem.of(stage.world);
        for (int i = 0; i < size; i++) {
            subscriptions[i] = events.subscribe(Roll.class, roll -> counted++);
        }
        events.publish(stage.scene, new Roll());
        for (Subscription subscription : subscriptions) {
            subscription.close();
        }
        expected += size;
    }

    @Benchmark
    public void timers() {
        TimerComponent timers = TimerComponent.of(stage.world);
        Entity owner = stage.scene.addChild(Entity.class);
        for (int i = 0; i < size; i++) {
            timers.newDelayTimer(1 + i % Timers.SPREAD_MILLIS, EXPIRE, owner);
        }
        counted += timers.pending();
        owner.dispose();
        expected += size;
    }

    @TearDown
    public void verify() {
        Verify.some("items", counted);
        Verify.count("items", expected, counted);
        Verify.count(
                "entities left beside the scenes",
                2,
                stage.world.instances(Entity.class).size());
        stage.close();
    }
}
