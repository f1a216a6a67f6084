package et.reload;

import et.core.Entity;
import et.core.Scene;
import et.event.AEvent;
import et.event.AInvokeFunction;
import et.event.Event;
import et.event.Invoke;
import et.scan.Catalog;
import et.timer.ATimer;
import java.util.stream.Stream;

/** Two versions of a game's handlers, which sign what they do. */
final class Versions {
    static final int TIMER = 1;
    static final Catalog OLD = Catalog.of(OldHit.class, OldTick.class, OldQuery.class);
    static final Catalog NEW = Catalog.of(NewHit.class, NewTick.class, NewQuery.class);

    private Versions() {}

    static Catalog with(Catalog catalog, Class<?>... more) {
        return Catalog.of(
                Stream.concat(catalog.allTypes().stream(), Stream.of(more)).toArray(Class<?>[]::new));
    }

    static void note(Entity anywhere, String line) {
        anywhere.world().singleton(Journal.class).add(line);
    }

    @Event
    static class OldHit extends AEvent<Hit> {
        @Override
        protected void run(Scene scene, Hit hit) {
            note(scene, "old hit");
        }
    }

    @Event
    static class NewHit extends AEvent<Hit> {
        @Override
        protected void run(Scene scene, Hit hit) {
            note(scene, "new hit");
        }
    }

    @Invoke(TIMER)
    static class OldTick extends ATimer<Unit> {
        @Override
        protected void run(Unit unit) {
            note(unit, "old tick at " + unit.world().now());
        }
    }

    @Invoke(TIMER)
    static class NewTick extends ATimer<Unit> {
        @Override
        protected void run(Unit unit) {
            note(unit, "new tick at " + unit.world().now());
        }
    }

    @Invoke
    static class OldQuery extends AInvokeFunction<String, String> {
        @Override
        protected String handle(String question) {
            return "old";
        }
    }

    @Invoke
    static class NewQuery extends AInvokeFunction<String, String> {
        @Override
        protected String handle(String question) {
            return "new";
        }
    }
}
