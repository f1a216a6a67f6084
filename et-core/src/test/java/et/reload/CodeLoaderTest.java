package et.reload;

import static et.reload.Builds.PACKAGE;
import static et.reload.Builds.saying;
import static et.support.Heap.assertCollected;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import et.Et;
import et.core.World;
import et.event.EventSystem;
import et.reload.Builds.Form;
import et.scan.Catalog;
import et.support.Compilation;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CodeLoaderTest extends WithBuild {
    @ParameterizedTest
    @EnumSource
    void aNewBuildReplacesTheOldWhileEntitiesAndTimersLiveOn(Form form) throws IOException {
        startFrom(form);
        timers.newRepeatedTimer(10, Versions.TIMER, unit("a"));
        test.step();

        form.write(path, saying("two"));
        test.step();
        assertThat(code.reload(world)).isCompleted();
        test.step();

        assertThat(journal.take()).containsExactly("one", "one", "two");
    }

    @ParameterizedTest
    @EnumSource
    void loadedCodeNeedsNeitherTheOriginalNorTheCodeLoader(Form form) throws IOException {
        var files = saying("one");
        files.put("game/rules/loot #1 + 100%.csv", "sword".getBytes(UTF_8));
        files.put("et/reload/Journal.class", Builds.classFileOf(Journal.class));
        open(form, files);
        start(code.load());

        code.close();
        Builds.delete(path);

        assertThat(answersToAHit()).containsExactly("one");
        Class<?> helper = world.catalog().type("game.rules.Helper");
        assertThat(helper.getResourceAsStream("loot #1 + 100%.csv")).hasContent("sword");
        assertThat(helper.getResource("absent.csv")).isNull();
    }

    @Test
    void theBuildsResourcesComeBeforeThoseOfTheClassPath() throws IOException {
        String name = "et-traces/README.md";
        var files = saying("one");
        files.put(name, "ours".getBytes(UTF_8));
        open(Form.JAR, files);
        ClassLoader loader = code.load().type("game.rules.Helper").getClassLoader();

        assertThat(loader.getResourceAsStream(name)).hasContent("ours");
        assertThat(Collections.list(loader.getResources(name)))
                .containsExactly(loader.getResource(name), getClass().getResource("/" + name));
        assertThat(loader.getResource("et/Et.class")).isEqualTo(Et.class.getResource("Et.class"));
    }

    @Test
    void theCatalogListsTheNamedPackagesAloneAndInitialisesNothing() throws IOException {
        var files = Builds.compile("class Touchy { static { if (true) throw new Error(); } class Inner {} }");
        files.put("game/rulesets/Other.class", new byte[1]);
        files.put("game/rules/._Touchy.class", new byte[1]);
        files.put("game/rules/package-info.class", new byte[1]);
        open(Form.JAR, files);

        assertThat(code.load().allTypes())
                .extracting(Class::getName)
                .containsExactly("game.rules.Touchy", "game.rules.Touchy$Inner");
    }

    @Test
    void aClassOutsideThePackagesComesFromTheBuildIfTheClassPathLacksIt() throws IOException {
        path = new Compilation(temp)
                .file("lib.Dice", "package lib; public class Dice {}")
                .source(PACKAGE, "class Loaded extends lib.Dice {}")
                .build();
        code = CodeLoader.of(path, PACKAGE).quietPeriod(Duration.ofMillis(1));

        Class<?> loaded = code.load().type("game.rules.Loaded");

        assertThat(loaded.getSuperclass().getClassLoader()).isSameAs(loaded.getClassLoader());
        assertThat(Compilation.locationOf(loaded)).isEqualTo(path);
    }

    @Test
    void aFolderThatIsAlsoOnTheClassPathIsReloaded() throws Exception {
        open(Form.FOLDER, saying("one"));
        try (var host =
                new URLClassLoader(new URL[] {path.toUri().toURL()}, getClass().getClassLoader())) {
            start(Catalog.scan(host, PACKAGE));
            assertThat(answersToAHit()).containsExactly("one");

            Form.FOLDER.write(path, saying("two"));
            code.parent(host).reload(world).join();

            assertThat(answersToAHit()).containsExactly("two");
        }
    }

    @Test
    void aReloadKeepsTheHostsOwnHandlersAndDropsThoseThatLeftTheBuild() throws IOException {
        open(Form.JAR, saying("one"));
        start(Versions.with(code.load(), Versions.OldHit.class));
        assertThat(answersToAHit()).containsExactly("old hit", "one");

        Form.JAR.write(path, Builds.compile("class Nothing {}"));
        code.reload(world).join();

        assertThat(answersToAHit()).containsExactly("old hit");
    }

    @Test
    void aWorldTakesItsReloadedCodeFromOneCodeLoader() throws IOException {
        startFrom(Form.JAR);
        Path other = new Compilation(temp.resolve("other"))
                .source("plugin", "class Plain {}")
                .build();

        try (CodeLoader second = CodeLoader.of(other, "plugin").quietPeriod(Duration.ofMillis(1))) {
            assertThat(refusalOf(second.reload(world))).hasMessageContainingAll("game.rules", "another CodeLoader");
        }
    }

    @Test
    void aReloadAskedForInAFrameComesInALaterOne() throws IOException {
        startFrom(Form.JAR);
        Form.JAR.write(path, saying("two"));

        CompletableFuture<Void> done = reloadInAFrame();
        assertThat(answersToAHit()).containsExactly("one");

        stepUntil(done::isDone);
        assertThat(answersToAHit()).containsExactly("two");
    }

    @Test
    void aSpawnedWorldIsReloadedFromAnyThread() throws Exception {
        open(Form.JAR, saying("one"));
        try (World spawned = Et.builder()
                .catalog(code.load())
                .singleton(Journal.class, journal)
                .spawn("game", 1000)) {
            Form.JAR.write(path, saying("two"));
            code.reload(spawned).get(60, TimeUnit.SECONDS);
            EventSystem.of(spawned).post(spawned.root(), new Hit());
        }
        assertThat(journal.take()).containsExactly("two");
    }

    @ParameterizedTest
    @ValueSource(strings = {"my game #1", "100% c++", "a%20b", "hey!", "游戏 规则"})
    void anAwkwardPathIsNoObstacle(String name) throws IOException {
        assumeTrue(
                Charset.forName(System.getProperty("sun.jnu.encoding"))
                        .newEncoder()
                        .canEncode(name),
                "the locale cannot spell this file name");
        temp = Files.createDirectory(temp.resolve(name));
        start();
        for (Form form : Form.values()) {
            open(form, saying(form.name()));
            code.reload(world).join();
            assertThat(answersToAHit()).containsExactly(form.name());
        }
    }

    @Test
    void twoHundredReloadsLeaveNoOldLoaderAndNoFile() throws IOException {
        startFrom(Form.JAR);
        timers.newRepeatedTimer(10, Versions.TIMER, unit("a"));
        var loaders = new ArrayList<WeakReference<ClassLoader>>();
        long openFiles = openFiles();

        for (int i = 0; i < 200; i++) {
            loaders.add(
                    new WeakReference<>(world.catalog().type("game.rules.OnHit").getClassLoader()));
            String word = i % 2 == 0 ? "two" : "one";
            Form.JAR.write(path, saying(word));
            code.reload(world).join();
            test.step();
            world.root().publish(new Hit());
            assertThat(journal.take()).containsExactly(word, word);
        }

        // Counted before the collection, which would close what had been left open. A leak is one for each reload.
        assertThat(openFiles()).isLessThan(openFiles + 20);
        assertCollected(loaders);
        assertThat(temp.toFile().list()).containsExactly("rules.jar");
    }

    @Test
    void misuseIsRefusedAtOnce() throws IOException {
        startFrom(Form.JAR);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CodeLoader.of(temp.resolve("rulez.jar"), PACKAGE))
                .withMessageContaining("rulez.jar");
        assertThatIllegalArgumentException().isThrownBy(() -> CodeLoader.of(null, PACKAGE));
        assertThatIllegalArgumentException().isThrownBy(() -> CodeLoader.of(path));
        assertThatIllegalArgumentException().isThrownBy(() -> code.parent(null));
        assertThatIllegalArgumentException().isThrownBy(() -> code.quietPeriod(Duration.ZERO));
        assertThatIllegalArgumentException().isThrownBy(() -> code.patience(Duration.ofSeconds(-1)));
        assertThatIllegalArgumentException().isThrownBy(() -> code.reload(null));
        assertThatIllegalArgumentException().isThrownBy(() -> code.watch(null));

        code.close();
        assertThatIllegalStateException().isThrownBy(code::load).withMessageContaining("closed");
        assertThatIllegalStateException().isThrownBy(() -> code.reload(world));
        assertThatIllegalStateException().isThrownBy(() -> code.watch(world));
    }

    private static long openFiles() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getOpenFileDescriptorCount()
                : 0;
    }
}
