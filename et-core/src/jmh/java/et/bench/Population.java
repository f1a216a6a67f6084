package et.bench;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.ComponentMapper;
import com.artemis.PooledComponent;
import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import et.Et;
import et.core.Entity;
import et.system.AwakeSystem;
import et.system.DestroySystem;
import et.system.ObjectSystem;
import java.util.Arrays;

/**
 * Units of two components, each set up when made and torn down when disposed. ET does that in Awake and Destroy
 * systems; the peers have no such thing, so their callers do it in line. The caller keeps its handles in slots.
 */
interface Population {
    int FULL_HEALTH = 100;

    void create(int slot);

    void dispose(int slot);

    /** Looks the unit's health component up. */
    int health(int slot);

    /** Ends a frame, which is when Artemis really adds and removes. */
    default void settle() {}

    /** The units that the library itself counts. */
    long size();

    default void close() {}

    /** The tally counts positions and healths set up (first, second) and torn down (third, fourth). */
    static Population of(String library, int slots, Tally tally) {
        return switch (library) {
            case "et" -> new OfEt(slots, tally);
            case "artemis" -> new OfArtemis(slots, tally);
            case "dominion" -> new OfDominion(slots, tally);
            case "floor" -> new ByHand(slots, tally);
            default -> throw Verify.unknown(library);
        };
    }

    final class OfEt implements Population {
        static final class Unit extends Entity {}

        static final class Position extends Entity {
            int x;
        }

        static final class Health extends Entity {
            int points;
        }

        @ObjectSystem
        record PositionSystem(Tally tally) implements AwakeSystem<Position>, DestroySystem<Position> {
            @Override
            public void awake(Position self) {
                self.x = 1;
                tally.first++;
            }

            @Override
            public void destroy(Position self) {
                tally.third += self.x;
            }
        }

        @ObjectSystem
        record HealthSystem(Tally tally) implements AwakeSystem<Health>, DestroySystem<Health> {
            @Override
            public void awake(Health self) {
                self.points = FULL_HEALTH;
                tally.second++;
            }

            @Override
            public void destroy(Health self) {
                tally.fourth += self.points;
            }
        }

        private final Stage stage;
        private final Unit[] units;

        OfEt(int slots, Tally tally) {
            units = new Unit[slots];
            stage = new Stage(
                    Et.builder().singleton(Tally.class, tally).register(PositionSystem.class, HealthSystem.class));
        }

        @Override
        public void create(int slot) {
            Unit unit = stage.scene.addChild(Unit.class);
            unit.addComponent(Position.class);
            unit.addComponent(Health.class);
            units[slot] = unit;
        }

        @Override
        public void dispose(int slot) {
            units[slot].dispose();
        }

        @Override
        public int health(int slot) {
            return units[slot].getComponent(Health.class).points;
        }

        @Override
        public void settle() {
            stage.world.tick();
        }

        @Override
        public long size() {
            return stage.scene.children().size();
        }

        @Override
        public void close() {
            stage.close();
        }
    }

    /** With an archetype, mappers and pooled components, as Artemis's performance guide advises. */
    final class OfArtemis implements Population {
        public static final class Position extends PooledComponent {
            int x;

            @Override
            protected void reset() {
                x = 0;
            }
        }

        public static final class Health extends PooledComponent {
            int points;

            @Override
            protected void reset() {
                points = 0;
            }
        }

        private final com.artemis.World world = new com.artemis.World();
        private final Archetype archetype =
                new ArchetypeBuilder().add(Position.class).add(Health.class).build(world);
        private final ComponentMapper<Position> positions = world.getMapper(Position.class);
        private final ComponentMapper<Health> healths = world.getMapper(Health.class);
        private final int[] units;
        private final Tally tally;

        OfArtemis(int slots, Tally tally) {
            units = new int[slots];
            this.tally = tally;
        }

        @Override
        public void create(int slot) {
            int unit = world.create(archetype);
            positions.get(unit).x = 1;
            tally.first++;
            healths.get(unit).points = FULL_HEALTH;
            tally.second++;
            units[slot] = unit;
        }

        @Override
        public void dispose(int slot) {
            int unit = units[slot];
            tally.third += positions.get(unit).x;
            tally.fourth += healths.get(unit).points;
            world.delete(unit);
        }

        @Override
        public int health(int slot) {
            return healths.get(units[slot]).points;
        }

        @Override
        public void settle() {
            world.process();
        }

        @Override
        public long size() {
            return world.getAspectSubscriptionManager()
                    .get(Aspect.all())
                    .getEntities()
                    .size();
        }
    }

    final class PlainPosition {
        int x = 1;

        PlainPosition(Tally tally) {
            tally.first++;
        }
    }

    final class PlainHealth {
        int points = FULL_HEALTH;

        PlainHealth(Tally tally) {
            tally.second++;
        }
    }

    /** With a prepared composition, Dominion's fast way to create. */
    final class OfDominion implements Population {
        private final Dominion dominion = Simulation.OfDominion.newDominion();
        private final Composition.Of2<PlainPosition, PlainHealth> composition =
                dominion.composition().of(PlainPosition.class, PlainHealth.class);
        private final dev.dominion.ecs.api.Entity[] units;
        private final Tally tally;

        OfDominion(int slots, Tally tally) {
            units = new dev.dominion.ecs.api.Entity[slots];
            this.tally = tally;
        }

        @Override
        public void create(int slot) {
            units[slot] = dominion.createPreparedEntity(
                    composition.withValue(new PlainPosition(tally), new PlainHealth(tally)));
        }

        @Override
        public void dispose(int slot) {
            var unit = units[slot];
            tally.third += unit.get(PlainPosition.class).x;
            tally.fourth += unit.get(PlainHealth.class).points;
            dominion.deleteEntity(unit);
        }

        @Override
        public int health(int slot) {
            return units[slot].get(PlainHealth.class).points;
        }

        @Override
        public long size() {
            return dominion.findEntitiesWith(PlainHealth.class).stream().count();
        }

        @Override
        public void close() {
            dominion.close();
        }
    }

    /** Three plain objects, which nothing but the caller's slot knows of. */
    final class ByHand implements Population {
        private record Unit(PlainPosition position, PlainHealth health) {}

        private final Unit[] units;
        private final Tally tally;

        ByHand(int slots, Tally tally) {
            units = new Unit[slots];
            this.tally = tally;
        }

        @Override
        public void create(int slot) {
            units[slot] = new Unit(new PlainPosition(tally), new PlainHealth(tally));
        }

        @Override
        public void dispose(int slot) {
            tally.third += units[slot].position().x;
            tally.fourth += units[slot].health().points;
            units[slot] = null;
        }

        @Override
        public int health(int slot) {
            return units[slot].health().points;
        }

        @Override
        public long size() {
            return Arrays.stream(units).filter(unit -> unit != null).count();
        }
    }
}
