package et.threads;

import static et.support.Threads.elsewhere;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.core.Failure;
import et.core.World;
import et.support.CapturedLog;
import et.support.Threads;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;

class ObserveTest extends WithWorlds {
    private final World world = start();
    private final CompletableFuture<String> save = new CompletableFuture<>();

    @Test
    void aFailureOnAnotherThreadReachesTheSinkOnTheOwner() {
        World watched = closeLater(
                builder().onFailure(failure -> log.add(Threads.name())).start());
        watched.observe(save);

        elsewhere(() -> save.completeExceptionally(boom));
        assertThat(log).isEmpty();
        watched.tick();

        assertThat(log).containsExactly(Threads.name());
    }

    @Test
    void theFailureNamesObserveAndHoldsTheCauseUnwrapped() {
        world.observe(save.thenRun(explode()));

        save.complete("saved");

        assertThat(takeFailures()).singleElement().satisfies(failure -> {
            assertThat(failure.handler()).contains("World.observe");
            assertThat(failure.subject()).isNull();
            assertThat(failure.cause()).isSameAs(boom);
        });
    }

    @Test
    void onlyTheWrapperOfAStageIsTakenOff() {
        var bare = new CompletionException("no cause", null);
        var explained = new IllegalStateException("while saving", boom);

        world.observe(failedFuture(bare));
        world.observe(failedFuture(explained));

        assertThat(takeFailures()).extracting(Failure::cause).containsExactly(bare, explained);
    }

    @Test
    void neitherSuccessNorCancellationIsAFailure() {
        Unit unit = world.root().addChild(Unit.class);
        world.observe(CompletableFuture.completedFuture("saved"));
        world.observe(save);
        world.observe(unit.await(new CompletableFuture<>()).thenRun(note("then")));

        elsewhere(() -> save.cancel(false));
        unit.dispose();
        world.tick();

        assertThat(takeFailures()).isEmpty();
    }

    @Test
    void aFailureAfterTheWorldHasClosedIsLogged() {
        world.observe(save);
        world.close();

        List<String> lines = CapturedLog.during(Failure.class, () -> elsewhere(() -> save.completeExceptionally(boom)));

        assertThat(lines).singleElement().asString().contains("World.observe", "failed");
    }

    @Test
    void runningOutOfMemoryInAnObservedStagePassesThroughRatherThanVanishing() {
        var fatal = new OutOfMemoryError("staged");

        assertThatThrownBy(() -> {
                    world.observe(failedFuture(fatal));
                    world.tick();
                })
                .isSameAs(fatal);
    }

    @Test
    void nullIsRefusedByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.observe(null))
                .withMessageContaining("stage");
    }
}
