package et.reload;

import static et.support.Heap.assertCollected;
import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.ManualClock;
import et.core.World;
import et.scan.Catalog;
import et.timer.TimerComponent;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** These use a plain world, since a test world keeps the events that it records. */
@Tag("both-paths")
@Tag("slow")
class LeakTest {
    private final List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
    private final ManualClock clock = new ManualClock(0);
    private World world;

    @BeforeEach
    void startOnThrowawayCode() throws IOException {
        world = Et.builder().catalog(freshRules()).clock(clock).start();
        Unit unit = world.root().addChild(Unit.class);
        TimerComponent.of(world).newRepeatedTimer(10, Versions.TIMER, unit);
        play();
    }

    @Test
    void theOldLoaderIsCollectedWhileTheWorldRunsAndTheNewOneOnceItIsClosedAndDropped() throws IOException {
        world.reload(freshRules()).join();

        assertCollected(loaders.subList(0, 1));
        play();

        world.close();
        world = null;
        assertCollected(loaders);
    }

    @Test
    void theLoaderOfRefusedCodeIsCollected() throws IOException {
        assertThat(world.reload(Versions.with(freshRules(), RefusalTest.Wrecked.class)))
                .isCompletedExceptionally();
        assertThat(world.reload(Versions.with(freshRules(), RefusalTest.NoHandler.class)))
                .isCompletedExceptionally();

        assertCollected(loaders.subList(1, 3));
        play();
    }

    @Test
    void theLogOfFailuresKeepsNoLoader() throws IOException {
        world.root().publish("fail");
        world.reload(freshRules()).join();

        assertCollected(loaders.subList(0, 1));
    }

    @Test
    void aLambdaTimerRunsItsOldCodeAndKeepsItsLoaderOnlyUntilItHasFired() throws IOException {
        world.root().publish("linger");
        world.reload(freshRules()).join();
        System.gc();

        clock.advance(1000);
        world.tick();

        assertThat(world.singleton(Journal.class).take()).contains("old lambda");
        assertCollected(loaders.subList(0, 1));
    }

    /** Ends with nothing of the code's own still waiting. */
    private void play() {
        world.root().publish("play");
        clock.advance(10);
        for (int frame = 0; frame < 4; frame++) {
            world.tick();
        }
        assertThat(world.singleton(Journal.class).take()).containsExactly("hit");
    }

    private Catalog freshRules() throws IOException {
        // Closing would stop its classes from loading others, and a folder holds nothing open.
        var copies = new Copies(Rules.class);
        loaders.add(new WeakReference<>(copies));
        return copies.catalog();
    }
}
