package et.docs;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.Entity;
import et.core.Scene;
import et.core.World;
import et.event.AAsyncEvent;
import et.event.AEvent;
import et.event.AInvokeFunction;
import et.event.Event;
import et.event.EventSystem;
import et.event.Invoke;
import et.pool.Poolable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EventsPageTest {
    static final int BULK = 1;

    static class MapScene extends Scene {}

    static class Unit extends Entity {
        int hp = 100;
    }

    record Hit(Unit target, int damage) {}

    @Event(MapScene.class)
    static class ApplyHit extends AEvent<Hit> {
        @Override
        protected void run(Scene scene, Hit hit) {
            hit.target().hp -= hit.damage();
        }
    }

    interface Store {
        CompletionStage<Void> save(long playerId);
    }

    record Logout(long playerId) {}

    @Event
    static class SavePlayer extends AAsyncEvent<Logout> {
        private final Store store;

        SavePlayer(Store store) {
            this.store = store;
        }

        @Override
        protected CompletionStage<?> run(Scene scene, Logout logout) {
            return store.save(logout.playerId());
        }
    }

    record Quote(int count) {}

    @Invoke(BULK)
    static class BulkPrice extends AInvokeFunction<Quote, Integer> {
        @Override
        protected Integer handle(Quote quote) {
            return quote.count() * 9;
        }
    }

    static class Moved implements Poolable {
        int x;

        @Override
        public void clear() {
            x = 0;
        }
    }

    private final CompletableFuture<Void> saving = new CompletableFuture<>();
    private final World world = Et.builder()
            .register(ApplyHit.class, SavePlayer.class, BulkPrice.class)
            .singleton(Store.class, playerId -> saving)
            .start();
    private final EventSystem events = EventSystem.of(world);
    private final Scene map = world.root().addChild(MapScene.class);

    @AfterEach
    void closeWorld() {
        world.close();
    }

    @Test
    void aHitIsAppliedInAMap() {
        Unit unit = map.addChild(Unit.class);
        unit.publish(new Hit(unit, 30));

        assertThat(unit.hp).isEqualTo(70);
    }

    @Test
    void aLogoutIsDoneWhenTheSaveIs() {
        CompletableFuture<Void> saved = events.publishAsync(map, new Logout(7));
        assertThat(saved).isNotDone();

        saving.complete(null);
        assertThat(saved).isCompleted();
    }

    @Test
    void aPriceIsAskedFor() {
        int price = events.invoke(BULK, new Quote(10), Integer.class);

        assertThat(price).isEqualTo(90);
    }

    @Test
    void aPooledEventComesBackEmpty() {
        Moved moved = events.acquire(Moved.class);
        moved.x = 12;
        events.publish(map, moved);

        assertThat(events.acquire(Moved.class)).isSameAs(moved);
        assertThat(moved.x).isZero();
    }
}
