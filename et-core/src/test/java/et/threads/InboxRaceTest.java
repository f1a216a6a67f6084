package et.threads;

import static et.support.Threads.inBackground;
import static et.support.Threads.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import et.core.World;
import et.event.EventSystem;
import et.support.Threads;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class InboxRaceTest extends WithWorlds {
    private static final int SENDERS = 4;
    private static final int EVENTS_EACH = 250_000;

    private record Numbered(Ledger ledger, int number) {}

    /** One sender's account. The sender writes {@code accepted}, and the world the rest. */
    private static final class Ledger {
        final BitSet accepted = new BitSet();
        final BitSet arrived = new BitSet();
        int outOfTurn;

        void arrive(int number) {
            outOfTurn += number < arrived.length() ? 1 : 0;
            arrived.set(number);
        }
    }

    /** The small inbox is often full, so that refusals fall between accepted events. */
    @ParameterizedTest
    @ValueSource(ints = {1 << 20, 1 << 20, 1000})
    void whenTheWorldClosesUnderFourSendersExactlyTheAcceptedEventsArriveInOrder(int capacity) {
        World world = closeLater(builder().inboxCapacity(capacity).spawn("busy", 1000));
        EventSystem events = EventSystem.of(world);
        resultOf(world.submit(
                () -> events.subscribe(Numbered.class, event -> event.ledger().arrive(event.number()))));
        int closeAt = ThreadLocalRandom.current().nextInt(1, EVENTS_EACH);
        var timeToClose = new CountDownLatch(1);
        var ledgers = new ArrayList<Ledger>();
        var senders = new ArrayList<Future<?>>();
        for (int i = 0; i < SENDERS; i++) {
            var ledger = new Ledger();
            ledgers.add(ledger);
            senders.add(inBackground(() -> {
                for (int number = 0; number < EVENTS_EACH; number++) {
                    ledger.accepted.set(number, events.tryPost(world.root(), new Numbered(ledger, number)));
                    if (number == closeAt) {
                        timeToClose.countDown();
                    }
                }
            }));
        }

        Threads.waitFor(timeToClose);
        world.close();
        senders.forEach(Threads::resultOf);

        assertThat(ledgers).anyMatch(ledger -> !ledger.accepted.isEmpty());
        for (Ledger ledger : ledgers) {
            assertThat(ledger.outOfTurn).as("events repeated or out of order").isZero();
            ledger.arrived.xor(ledger.accepted);
            assertThat(ledger.arrived.cardinality())
                    .as("events lost, or delivered though refused, closing at %d", closeAt)
                    .isZero();
        }
        assertThat(events.droppedCount()).isZero();
    }

    @RepeatedTest(20)
    void noAcceptedSubmissionIsLeftPendingWhenSeveralThreadsCloseAtOnce() {
        World world = spawn("busy");
        var accepted = new ArrayList<CompletableFuture<Long>>();
        var sending = new CountDownLatch(1);
        Future<?> sender = inBackground(() -> {
            try {
                while (accepted.size() < 20_000) {
                    accepted.add(world.submit(world::frame));
                    sending.countDown();
                }
            } catch (RejectedExecutionException refusal) {
                assertThat(refusal).hasMessageContaining("closed");
            }
        });
        Threads.waitFor(sending);

        List<Future<?>> closers = IntStream.range(0, 3)
                .<Future<?>>mapToObj(i -> inBackground(() -> {
                    world.close();
                    assertThat(world.root().isDisposed()).isTrue();
                }))
                .toList();
        closers.forEach(Threads::resultOf);
        resultOf(sender);

        assertThat(accepted).allMatch(future -> future.isDone() && !future.isCompletedExceptionally());
    }
}
