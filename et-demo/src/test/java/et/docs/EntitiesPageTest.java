package et.docs;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.ChildOf;
import et.core.ComponentOf;
import et.core.Entity;
import et.core.Scene;
import et.core.World;
import et.system.AwakeSystem1;
import et.system.ObjectSystem;
import et.system.UpdateSystem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EntitiesPageTest {
    private final World world = Et.builder().register(HealthSystem.class).start();

    static final class MapScene extends Scene {}

    @ChildOf(MapScene.class)
    static final class Unit extends Entity {}

    @ComponentOf(Unit.class)
    static final class Health extends Entity {
        int points;
        int max;
    }

    @ObjectSystem
    static final class HealthSystem implements AwakeSystem1<Health, Integer>, UpdateSystem<Health> {
        @Override
        public void awake(Health self, Integer max) {
            self.max = max;
        }

        @Override
        public void update(Health self) {
            self.points = Math.min(self.points + 1, self.max);
        }
    }

    @AfterEach
    void closeWorld() {
        world.close();
    }

    @Test
    void aComponentIsWokenAndUpdated() {
        MapScene map = world.root().addChild(MapScene.class);
        Unit unit = map.addChild(Unit.class);
        Health health = unit.addComponent(Health.class, 100);

        world.tick();

        assertThat(health.points).isOne();
        assertThat(health.scene()).isSameAs(map);
    }

    @Test
    void aLoadedTreeJoinsAndTravelsOnToAnotherWorld() {
        MapScene map = world.root().addChild(MapScene.class);
        long playerId = 7;

        Unit loaded = new Unit();
        loaded.addComponent(new Health()).max = 80;
        map.addChildWithId(playerId, loaded);

        try (World dungeon = Et.builder().register(HealthSystem.class).start()) {
            MapScene cave = dungeon.root().addChild(MapScene.class);

            loaded.detach();
            dungeon.execute(() -> cave.addChild(loaded));

            dungeon.tick();
            assertThat(cave.getChild(playerId)).isSameAs(loaded);
            assertThat(loaded.requireComponent(Health.class).points).isOne();
        }
    }
}
