package et.bench;

import et.Et;
import et.core.Entity;
import et.reactive.EntityMatcher;
import et.reactive.ReactiveSystem;
import et.reactive.Trigger;
import et.system.WorldSystem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Changes 1,000 of many units, and runs the frame that reacts to them. The floor is a dirty flag and a list. */
public class ReactiveBenchmark extends Timed {
    @Param({"et", "floor"})
    public String library;

    @Param("100000")
    public int entities;

    private final Tally tally = new Tally();
    private final List<PlainHealth> dirty = new ArrayList<>();
    private Stage stage;
    private Health[] healths;
    private PlainHealth[] plainHealths;
    private long batches;

    static final class Unit extends Entity {}

    static final class Health extends Entity {
        int wounds;
    }

    private static final class PlainHealth {
        int wounds;
        boolean dirty;
    }

    @WorldSystem
    static final class Heal extends ReactiveSystem {
        private final Tally tally;

        Heal(Tally tally) {
            this.tally = tally;
        }

        @Override
        protected List<Trigger> triggers() {
            return List.of(EntityMatcher.allOf(Health.class).changed());
        }

        @Override
        protected void execute(List<Entity> units) {
            for (Entity unit : units) {
                Health health = unit.getComponent(Health.class);
                tally.first += health.wounds;
                health.wounds = 0;
            }
        }
    }

    @Setup
    public void setUp() {
        Pollution.of(library);
        switch (library) {
            case "et" -> {
                stage = new Stage(Et.builder().singleton(Tally.class, tally).register(Heal.class));
                healths = new Health[entities];
                Arrays.setAll(healths, i -> stage.scene.addChild(Unit.class).addComponent(Health.class));
            }
            case "floor" -> {
                plainHealths = new PlainHealth[entities];
                Arrays.setAll(plainHealths, i -> new PlainHealth());
            }
            default -> throw Verify.unknown(library);
        }
        Heap.age();
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void react() {
        int stride = entities / BATCH;
        int first = (int) (batches++ % stride);
        if (stage != null) {
            reactInEt(first, stride);
        } else {
            reactByHand(first, stride);
        }
    }

    private void reactInEt(int first, int stride) {
        for (int i = 0; i < BATCH; i++) {
            Health health = healths[first + i * stride];
            health.wounds++;
            health.markChanged();
        }
        stage.world.tick();
    }

    private void reactByHand(int first, int stride) {
        for (int i = 0; i < BATCH; i++) {
            PlainHealth health = plainHealths[first + i * stride];
            health.wounds++;
            if (!health.dirty) {
                health.dirty = true;
                dirty.add(health);
            }
        }
        for (PlainHealth health : dirty) {
            tally.first += health.wounds;
            health.wounds = 0;
            health.dirty = false;
        }
        dirty.clear();
    }

    @TearDown
    public void verify() {
        Verify.count("wounds healed", batches * BATCH, tally.first);
        if (stage != null) {
            stage.close();
        }
    }
}
