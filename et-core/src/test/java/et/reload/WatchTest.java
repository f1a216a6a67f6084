package et.reload;

import static et.reload.Builds.saying;
import static et.support.Heap.assertCollected;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import et.Et;
import et.core.Failure;
import et.core.World;
import et.reload.Builds.Form;
import et.scan.Catalog;
import et.scan.ConfigurationException;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class WatchTest extends WithBuild {
    @ParameterizedTest
    @EnumSource
    void eachNewBuildIsSwappedIn(Form form) throws IOException {
        watch(form);
        // Each differs in size from the one before, since it may come within the same tick of the file system's clock.
        for (String word : List.of("three", "two", "three")) {
            form.write(path, saying(word));
            stepUntilItSays(word);
        }
    }

    @Test
    void aBuildThatCameBeforeTheWatchBeganIsNotMissed() throws IOException {
        startFrom(Form.JAR);
        Form.JAR.write(path, saying("two"));

        code.watch(world);

        stepUntilItSays("two");
    }

    @Test
    void aBuildThatChangesNothingIsNotReloaded() throws IOException {
        watch(Form.JAR);
        Catalog first = world.catalog();
        stepAWhile();

        Form.JAR.write(path, saying("one"));

        stepAWhile();
        assertThat(world.catalog()).isSameAs(first);
    }

    @Test
    void aChangeThatKeepsSizeAndTimeIsSeen() throws IOException {
        assumeTrue(temp.getFileSystem().supportedFileAttributeViews().contains("unix"));
        watch(Form.JAR);
        stepAWhile();
        FileTime time = Files.getLastModifiedTime(path);
        long size = Files.size(path);

        Form.JAR.write(path, saying("two"));
        Files.setLastModifiedTime(path, time);

        assertThat(path).hasSize(size);
        stepUntilItSays("two");
    }

    @Test
    void aLinkThatIsPointedAtANewReleaseIsFollowed() throws IOException {
        Form.FOLDER.write(temp.resolve("release 1"), saying("one"));
        Form.FOLDER.write(temp.resolve("release 2"), saying("two"));
        Path link = Files.createSymbolicLink(temp.resolve("current"), temp.resolve("release 1"));
        code = CodeLoader.of(link, Builds.PACKAGE).quietPeriod(Duration.ofMillis(5));
        start(code.load());
        code.watch(world);

        Files.delete(link);
        Files.createSymbolicLink(link, temp.resolve("release 2"));

        stepUntilItSays("two");
    }

    @ParameterizedTest
    @EnumSource
    void aCleanBuildIsNoFailureHoweverLongItTakes(Form form) throws IOException {
        startFrom(form);
        Builds.delete(path);
        code.watch(world);
        stepAWhile();

        code.patience(AMPLE);
        form.write(path, saying("two"));

        stepUntilItSays("two");
    }

    @Test
    void eachBrokenBuildIsOneFailureAndTheWatchGoesOn() throws IOException {
        open(Form.JAR, saying("one"));
        var failures = new ArrayList<Failure>();
        Catalog first = code.load();
        try (World game = Et.builder().catalog(first).onFailure(failures::add).start()) {
            world = game;
            code.watch(game);

            replaceJar(Builds.jar(Builds.mistaken()));
            stepUntil(() -> failures.size() == 1);
            replaceJar(new byte[10]);
            stepUntil(() -> failures.size() == 2);
            stepAWhile();
            assertThat(game.catalog()).isSameAs(first);

            replaceJar(Builds.jar(saying("one")));
            stepUntil(() -> game.catalog() != first);
        }

        assertThat(failures)
                .hasSize(2)
                .extracting(Failure::handler)
                .doesNotHaveDuplicates()
                .allMatch(name -> name.contains("rules.jar"));
        assertThat(failures.get(0).cause())
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining("NoHandler");
        assertThat(failures.get(1).cause()).hasMessageContaining("no whole jar");
    }

    @ParameterizedTest
    @ValueSource(strings = {"one", "three"})
    void aWorldThatWasNotTickingEndsOnTheLastBuild(String last) throws IOException {
        watch(Form.JAR);
        for (String word : List.of("two", last)) {
            Form.JAR.write(path, saying(word));
            LockSupport.parkNanos(100_000_000);
        }

        test.step();

        stepUntilItSays(last);
    }

    @Test
    void aWatchKeepsNoOldLoader() throws IOException {
        watch(Form.JAR);
        var first = new WeakReference<>(world.catalog().type("game.rules.OnHit").getClassLoader());
        Form.JAR.write(path, saying("two"));
        stepUntilItSays("two");

        assertCollected(first);
    }

    @Test
    void closingTheLoaderEndsTheWatchWithoutAFailureEvenWhileItWaits() throws IOException {
        Thread thread = watch(Form.JAR);
        replaceJar(new byte[10]);
        stepAWhile();

        code.close();

        stepUntil(() -> !thread.isAlive());
        Form.JAR.write(path, saying("two"));
        stepAWhile();
        assertThat(answersToAHit()).containsExactly("one");
    }

    @Test
    void closingTheWorldEndsTheWatch() throws Exception {
        Thread thread = watch(Form.JAR);
        assertThat(thread.isDaemon()).isTrue();
        assertThatIllegalStateException().isThrownBy(() -> code.watch(world)).withMessageContaining("already");

        world.close();

        thread.join(AMPLE.toMillis());
        assertThat(thread.isAlive()).isFalse();
        assertThatIllegalStateException().isThrownBy(() -> code.watch(world)).withMessageContaining("closed");
    }

    /** Returns the thread that watches. */
    private Thread watch(Form form) throws IOException {
        startFrom(form);
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        code.patience(AMPLE).watch(world);
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("et-reload-watch") && !before.contains(thread))
                .findFirst()
                .orElseThrow();
    }

    /** In one step, so that a loader without patience never sees half of it. */
    private void replaceJar(byte[] bytes) throws IOException {
        Files.move(Files.write(temp.resolve("next"), bytes), path, StandardCopyOption.ATOMIC_MOVE);
    }
}
