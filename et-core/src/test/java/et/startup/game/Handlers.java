package et.startup.game;

import et.core.Scene;
import et.core.WorldSingleton;
import et.entity.Journal;
import et.event.AEvent;
import et.event.Event;
import et.system.ObjectSystem;
import et.system.UpdateSystem;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Classes for a scan to find, none of them public but this one. */
public final class Handlers {
    private Handlers() {}

    @Retention(RetentionPolicy.RUNTIME)
    public @interface Table {}

    @Table
    @Retention(RetentionPolicy.RUNTIME)
    public @interface SkillTable {}

    @Table
    static final class Items {
        static final int COUNT = refuseToInitialise();
    }

    @SkillTable
    @WorldSingleton
    static final class Skills {
        static final int COUNT = refuseToInitialise();
    }

    @Event
    private static final class Hidden extends AEvent<Journal> {
        private Hidden(Journal journal) {
            journal.note("made Hidden");
        }

        @Override
        protected void run(Scene scene, Journal journal) {
            journal.note("ran Hidden");
        }
    }

    @ObjectSystem
    record Recorded(Journal journal) implements UpdateSystem<Scene> {
        Recorded {
            journal.note("made Recorded");
        }

        @Override
        public void update(Scene self) {
            journal.note("ran Recorded");
        }
    }

    private static int refuseToInitialise() {
        throw new IllegalStateException("Nothing may initialise this class.");
    }
}
