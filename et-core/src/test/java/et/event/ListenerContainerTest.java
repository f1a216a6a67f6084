package et.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import et.support.CapturedLog;
import et.support.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ListenerContainerTest {
    private final ListenerContainer<String> container = new ListenerContainer<>();
    private final List<String> log = new ArrayList<>();
    private final List<Runnable> tasks = new ArrayList<>();
    private final Consumer<String> a = text -> log.add("A " + text);
    private final Consumer<Object> b = text -> log.add("B " + text);

    @RegisterExtension
    final CapturedLog logged = new CapturedLog(ListenerContainer.class, Level.WARN);

    @Test
    void listenersRunAsAddedAndRemoveUndoesTheEarliestAdd() {
        container.add(a);
        container.add(b);
        container.add(a);
        container.publish("1");

        assertThat(container.remove(a)).isTrue();
        container.publish("2");

        assertThat(container.remove(a)).isTrue();
        assertThat(container.remove(a)).isFalse();
        container.publish("3");

        assertThat(log).containsExactly("A 1", "B 1", "A 1", "B 2", "A 2", "B 3");
    }

    @Test
    void oneRemovedDuringAPublishIsSkippedAndOneAddedMissesThatEvent() {
        container.add(text -> {
            if (container.remove(a)) {
                container.add(b);
            }
        });
        container.add(a);

        container.publish("1");
        container.publish("2");

        assertThat(log).containsExactly("B 2");
    }

    @Test
    void aNestedPublishRunsDepthFirst() {
        container.add(text -> {
            if (text.equals("outer")) {
                container.publish("inner");
            }
        });
        container.add(a);

        container.publish("outer");

        assertThat(log).containsExactly("A inner", "A outer");
    }

    @Test
    void twoListenersThatEachRepublishEndAtOnce() {
        int enough = 200_000;
        AtomicInteger calls = new AtomicInteger();
        Consumer<String> republish = text -> {
            if (calls.incrementAndGet() < enough) {
                container.publish(text);
            }
        };
        container.add(republish);
        container.add(republish);
        logged.silence();

        assertThatThrownBy(() -> container.publish("loop")).isInstanceOf(StackOverflowError.class);

        assertThat(calls).hasValueLessThan(enough);
    }

    @Test
    void aListenerWithAnExecutorRunsThereUnlessItIsRemovedFirst() {
        container.add(a, tasks::add);
        container.add(b, tasks::add);
        container.publish("1");
        assertThat(log).isEmpty();

        container.remove(a);
        tasks.forEach(Runnable::run);

        assertThat(log).containsExactly("B 1");
    }

    @Test
    void theExecutorOfOneRemovedDuringAPublishGetsNoTask() {
        container.add(text -> container.remove(a));
        container.add(a, tasks::add);

        container.publish("1");

        assertThat(tasks).isEmpty();
    }

    @Test
    void whatAListenerOrItsExecutorThrowsIsLoggedAndTheOthersStillRun() {
        container.add(text -> {
            throw new AssertionError("listener");
        });
        container.add(a, task -> {
            throw new RejectedExecutionException("executor");
        });
        container.add(b);

        container.publish("1");

        assertThat(log).containsExactly("B 1");
        assertThat(logged.causes()).containsExactly("listener", "executor");
        assertThat(logged.lines().get(0)).contains("ListenerContainerTest", "java.lang.String");
    }

    @Test
    void runningOutOfMemoryPassesThrough() {
        Error fatal = new OutOfMemoryError("pretended");
        container.add(text -> {
            throw fatal;
        });

        assertThatThrownBy(() -> container.publish("1")).isSameAs(fatal);
    }

    @Test
    void severalThreadsMayUseItAtOnce() {
        AtomicInteger heard = new AtomicInteger();
        container.add(text -> heard.incrementAndGet());
        Consumer<String> visitor = text -> {};
        Runnable churn = () -> IntStream.range(0, 2_000).forEach(i -> {
            container.add(visitor);
            container.publish("x");
            assertThat(container.remove(visitor)).isTrue();
        });

        Future<?> other = Threads.inBackground(churn);
        churn.run();
        Threads.resultOf(other);

        assertThat(heard).hasValue(4_000);
        assertThat(container.remove(visitor)).isFalse();
    }

    @Test
    void nullsAreRefused() {
        List<Runnable> calls = List.of(
                () -> container.add(null),
                () -> container.add(null, tasks::add),
                () -> container.add(a, null),
                () -> container.remove(null),
                () -> container.publish(null));

        calls.forEach(call ->
                assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining("is null"));
    }
}
