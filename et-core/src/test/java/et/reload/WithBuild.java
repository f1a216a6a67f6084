package et.reload;

import static org.assertj.core.api.Assertions.assertThat;

import et.reload.Builds.Form;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** A world that runs the build that says "one", and the loader that it came from. */
@Tag("slow")
abstract class WithBuild extends WithWorld {
    static final Duration AMPLE = Duration.ofSeconds(60);

    @TempDir
    Path temp;

    Path path;
    CodeLoader code;

    @AfterEach
    void closeLoader() {
        if (code != null) {
            code.close();
        }
    }

    void startFrom(Form form) throws IOException {
        open(form, Builds.saying("one"));
        start(code.load());
    }

    /** The loader gives up at once, until a test gives it patience. */
    void open(Form form, Map<String, byte[]> files) throws IOException {
        path = temp.resolve(form == Form.JAR ? "rules.jar" : "classes");
        form.write(path, files);
        code = CodeLoader.of(path, Builds.PACKAGE)
                .quietPeriod(Duration.ofMillis(5))
                .patience(Duration.ZERO);
    }

    /** Files and the threads that read them live in real time. */
    void stepUntil(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .as("the wait")
                    .isLessThan(AMPLE);
            LockSupport.parkNanos(1_000_000);
            world.tick();
        }
    }

    void stepUntilItSays(String word) {
        stepUntil(() -> answersToAHit().equals(List.of(word)));
    }

    /** Long enough for dozens of polls, to show that something does not happen. */
    void stepAWhile() {
        long start = System.nanoTime();
        stepUntil(() -> System.nanoTime() - start > 200_000_000);
    }

    /** Asks from inside a frame, so that another thread reads the build. */
    CompletableFuture<Void> reloadInAFrame() {
        var asked = world.submit(() -> code.reload(world));
        test.step();
        return asked.join();
    }
}
