package et.soak;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import et.Et;
import et.core.Failure;
import et.core.ManualClock;
import et.core.World;
import et.demo.arena.Arena;
import et.demo.poison.Died;
import et.demo.unit.Unit;
import et.event.EventSystem;
import et.inspect.Inspector;
import et.scan.Catalog;
import et.timer.TimerComponent;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/**
 * Runs the arena as fast as it will go, with an inspector on it, handlers that throw, and new rules from a new class
 * loader every five seconds of its time. {@code -Det.soak.seconds=600} makes it last ten minutes.
 */
@Tag("slow")
class ArenaSoakTest {
    private static final long SECONDS = Long.getLong("et.soak.seconds", 2);
    private static final int BOTS = SECONDS < 60 ? 500 : 2000;
    private static final int FRAMES_PER_RELOAD = 150;
    private static final int WARM_UP_RELOADS = 6;
    private static final int SAMPLES = SECONDS < 60 ? 5 : 20;
    private static final long ALLOWED_GROWTH = 1 << 20;
    private static final String FAULTS = "et.soak.faults";
    private static final String RULES = "et.demo.arena.rules";

    private final ManualClock clock = new ManualClock(0);
    private final List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
    private final Logger logger = (Logger) LoggerFactory.getLogger(Failure.class);
    private final List<String> log = new ArrayList<>();
    private int reloads;
    private long deaths;

    /** Keeps only text, since a logged exception would keep its loader alive. */
    private final AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            log.add(event.getFormattedMessage());
        }
    };

    @BeforeEach
    void captureTheLog() {
        appender.start();
        logger.addAppender(appender);
        logger.setAdditive(false);
    }

    @AfterEach
    void releaseTheLog() {
        logger.detachAppender(appender);
        logger.setAdditive(true);
    }

    @Test
    void theHeapStaysFlatThroughReloadsAndFailures() throws IOException, InterruptedException {
        try (World world = Et.builder().scan(Arena.packages()).clock(clock).start()) {
            Inspector.start(world, 0);
            Arena.open(world, BOTS, 1);
            EventSystem.of(world).subscribe(Died.class, died -> deaths++);
            for (int i = 0; i < WARM_UP_RELOADS; i++) {
                reloadAndPlay(world);
            }

            long first = sample(world);
            long start = System.nanoTime();
            var later = new ArrayList<Long>();
            for (int i = 1; i <= SAMPLES; i++) {
                do {
                    reloadAndPlay(world);
                } while (System.nanoTime() - start < TimeUnit.SECONDS.toNanos(SECONDS) * i / SAMPLES);
                later.add(sample(world));
            }

            assertThat(later).allSatisfy(bytes -> assertThat(bytes).isLessThan(first + ALLOWED_GROWTH));
            assertThat(loadersLeftAtRest()).isOne();
            assertThat(deaths).isGreaterThan(BOTS);
            assertThat(world.instances(Unit.class).size()).isBetween(BOTS * 8 / 10, BOTS);
            assertThat(log).hasSizeLessThan(50).allMatch(line -> line.startsWith(FAULTS));
            assertThat(String.join("\n", log)).contains("AtEveryDeath", "AtEveryRespawn", "InEveryUpdate", "OnATimer");
        }
    }

    private void reloadAndPlay(World world) throws IOException {
        String[] packages = Stream.concat(Arrays.stream(Arena.packages()), Stream.of(FAULTS))
                .toArray(String[]::new);
        try (var loader = new FreshRules()) {
            Catalog catalog = Catalog.scan(loader, packages);
            assertThat(catalog.type(RULES + ".BotSystem").getClassLoader()).isSameAs(loader);
            world.reload(catalog).join();
            loaders.add(new WeakReference<>(loader));
            reloads++;
            for (int frame = 0; frame < FRAMES_PER_RELOAD; frame++) {
                clock.advance(33);
                world.tick();
            }
        }
    }

    /** The JIT holds a class while one of its methods waits to be compiled. */
    private int loadersLeftAtRest() throws InterruptedException {
        for (int tries = 0; tries < 100 && loaders.size() > 1; tries++) {
            Thread.sleep(100);
            System.gc();
            loaders.removeIf(loader -> loader.refersTo(null));
        }
        return loaders.size();
    }

    private long sample(World world) {
        long bytes = liveBytes();
        loaders.removeIf(loader -> loader.refersTo(null));
        System.out.printf(
                Locale.ROOT,
                "Soak: frame %,d, %,d reloads, %,d deaths, %,d timers, %d loaders alive, heap %,d KB%n",
                world.frame(),
                reloads,
                deaths,
                TimerComponent.of(world).pending(),
                loaders.size(),
                bytes >> 10);
        return bytes;
    }

    /** As each pool stood right after a collection, so that the buffers that threads have taken since do not count. */
    private static long liveBytes() {
        // The serial collector leaves dead objects in place in all but every fourth full collection.
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 4; round++) {
            System.gc();
            least = Math.min(
                    least,
                    ManagementFactory.getMemoryPoolMXBeans().stream()
                            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.getCollectionUsage() != null)
                            .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                            .sum());
        }
        return least;
    }

    /** Defines its own copy of the rules and the faults, and leaves all else to its parent. */
    private static final class FreshRules extends URLClassLoader {
        FreshRules() {
            super(new URL[] {homeOf(Arena.class), homeOf(FreshRules.class)}, FreshRules.class.getClassLoader());
        }

        private static URL homeOf(Class<?> type) {
            return type.getProtectionDomain().getCodeSource().getLocation();
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith(RULES) && !name.startsWith(FAULTS)) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }
}
