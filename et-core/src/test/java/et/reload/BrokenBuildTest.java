package et.reload;

import static et.reload.Builds.HELPER;
import static et.reload.Builds.saying;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import et.reload.Builds.Form;
import et.scan.ConfigurationException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A half-written build is waited out, and a broken one is refused while the old code runs on. */
class BrokenBuildTest extends WithBuild {
    @Test
    void aHalfWrittenJarIsWaitedOutWhileFramesGoOn() throws IOException {
        startFrom(Form.JAR);
        byte[] jar = Builds.jar(saying("two"));
        Files.write(path, Arrays.copyOf(jar, jar.length / 2));

        assertWaitsFor(() -> Files.write(path, jar));
    }

    @Test
    void aJarThatIsGoneForAMomentIsWaitedFor() throws IOException {
        startFrom(Form.JAR);
        Files.delete(path);

        assertWaitsFor(() -> Form.JAR.write(path, saying("two")));
    }

    @Test
    void aFolderThatStillLacksAClassIsWaitedOut() throws IOException {
        startFrom(Form.FOLDER);
        Files.delete(path.resolve(HELPER));

        assertWaitsFor(() -> Form.FOLDER.write(path, saying("two")));
    }

    @Test
    void aJarCutAnywhereIsRefused() throws IOException {
        startFrom(Form.JAR);
        byte[] jar = Builds.jar(saying("two"));
        for (int length = jar.length - 1; length >= 0; length -= 17) {
            Files.write(path, Arrays.copyOf(jar, length));
            assertRefused("rules.jar", "no whole jar");
        }
    }

    @Test
    void aJarWhoseContentDoesNotMatchItsIndexIsRefused() throws IOException {
        startFrom(Form.JAR);
        Files.writeString(path, Files.readString(path, ISO_8859_1).replace("one", "two"), ISO_8859_1);

        assertRefused("checksum");
    }

    @Test
    void aClassFileCutAnywhereIsRefused() throws IOException {
        startFrom(Form.JAR);
        var files = saying("two");
        byte[] helper = files.get(HELPER);
        for (int length = helper.length - 1; length >= 0; length -= 7) {
            files.put(HELPER, Arrays.copyOf(helper, length));
            Form.JAR.write(path, files);
            assertRefused(HELPER, "cut short");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aBuildThatLacksAClassWhichOnlyAMethodBodyNeedsIsRefused(Form form) throws IOException {
        startFrom(form);
        var files = saying("two");
        files.remove(HELPER);
        Builds.delete(path);
        form.write(path, files);

        assertRefused("game.rules.OnHit needs game.rules.Helper", "game.rules.Tick needs game.rules.Helper");
    }

    @Test
    void aWholeJarWithoutThePackageIsRefusedWithoutWaiting() throws IOException {
        startFrom(Form.JAR);
        code.patience(Duration.ofDays(1));
        Form.JAR.write(path, Map.of("README", new byte[1]));

        CompletableFuture<Void> done = reloadInAFrame();
        stepUntil(done::isDone);

        assertThat(refusalOf(done)).hasMessageContaining("no class of package game.rules");
    }

    @Test
    void aClassThatAnIdeCompiledInSpiteOfErrorsIsRefused() throws IOException {
        startFrom(Form.JAR);
        Form.JAR.write(
                path,
                Builds.compile(
                        "class Typo { void run() { throw new Error(\"Unresolved compilation problem: \\n\\thp\"); } }"));

        assertRefused("game.rules.Typo was compiled with errors");
    }

    @Test
    void aClassForANewerJavaIsRefused() throws IOException {
        startFrom(Form.JAR);
        var files = saying("two");
        byte[] helper = files.get(HELPER).clone();
        helper[6] = 1; // The high byte of the major version.
        files.put(HELPER, helper);
        Form.JAR.write(path, files);

        assertRefused("game.rules.Helper", "UnsupportedClassVersionError");
    }

    @Test
    void aMistakeThatTheWorldFindsFailsTheReloadAndTheNextBuildLoads() throws IOException {
        startFrom(Form.JAR);
        Form.JAR.write(path, Builds.mistaken());
        assertRefused("game.rules.NoHandler has @Event");

        Form.JAR.write(path, saying("two"));
        code.reload(world).join();
        assertThat(answersToAHit()).containsExactly("two");
    }

    @Test
    void modelClassesInAReloadedPackageAreRefusedIfTheHostHasThemToo() throws IOException {
        open(Form.FOLDER, Builds.compile("""
                class Orc extends Entity {}
                record Roar() {}
                record Fuse() {}
                @WorldSingleton class Score {}
                class Formula {}
                @Event class OnRoar extends AEvent<Roar> { protected void run(Scene scene, Roar roar) {} }
                @Invoke(2) class Bang extends ATimer<Fuse> { protected void run(Fuse fuse) {} }"""));
        assertThat(code.load().allTypes()).hasSize(7);

        try (var host =
                new URLClassLoader(new URL[] {path.toUri().toURL()}, getClass().getClassLoader())) {
            assertThatThrownBy(code.parent(host)::load)
                    .isInstanceOf(ConfigurationException.class)
                    .hasMessageContainingAll(
                            "4 mistakes", "rules.Orc", "rules.Roar", "rules.Fuse", "rules.Score", "not reloaded");
        }
    }

    @Test
    void closingTheLoaderFailsAReloadThatWaits() throws IOException {
        startFrom(Form.JAR);
        Files.delete(path);
        code.patience(Duration.ofDays(1));
        CompletableFuture<Void> done = reloadInAFrame();

        code.close();

        stepUntil(done::isDone);
        assertThat(refusalOf(done)).isInstanceOf(IllegalStateException.class).hasMessageContaining("closed");
    }

    @Test
    void aReloadThatIsCancelledWhileItWaitsDoesNotHappen() throws IOException {
        startFrom(Form.JAR);
        Files.delete(path);
        code.patience(AMPLE);

        reloadInAFrame().cancel(false);
        Form.JAR.write(path, saying("two"));

        stepAWhile();
        assertThat(answersToAHit()).containsExactly("one");
    }

    @Test
    void anInterruptEndsTheWaitAndIsKept() throws IOException {
        open(Form.JAR, saying("one"));
        Files.delete(path);

        Thread.currentThread().interrupt();
        Throwable thrown = catchThrowable(code.patience(AMPLE)::load);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(thrown).isInstanceOf(IllegalStateException.class).hasMessageContaining("interrupted");
    }

    private void assertRefused(String... words) {
        assertThat(refusalOf(code.reload(world)))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(words);
        assertThat(answersToAHit()).containsExactly("one");
    }

    private void assertWaitsFor(Step restOfTheBuild) throws IOException {
        code.patience(AMPLE);
        CompletableFuture<Void> done = reloadInAFrame();
        stepAWhile();
        assertThat(done).isNotDone();
        assertThat(answersToAHit()).containsExactly("one");

        restOfTheBuild.run();

        stepUntil(done::isDone);
        done.join();
        assertThat(answersToAHit()).containsExactly("two");
    }

    private interface Step {
        void run() throws IOException;
    }
}
