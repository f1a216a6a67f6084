package et.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.support.Threads;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReferencePoolTest {
    /** All bullets are equal, so only identity tells them apart. */
    static class Bullet implements Poolable {
        int clears;
        boolean jammed;

        @Override
        public void clear() {
            if (jammed) {
                throw new IllegalStateException("jammed");
            }
            clears++;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Bullet;
        }

        @Override
        public int hashCode() {
            return 1;
        }
    }

    private static final class Tracer extends Bullet {
        private Tracer() {}
    }

    static class Dud extends Bullet {
        Dud() {
            throw new UnsupportedOperationException("dud");
        }
    }

    static class Sized extends Bullet {
        Sized(int size) {}
    }

    class Inner extends Bullet {}

    private final ReferencePool pool = new ReferencePool();

    @Test
    void releasedObjectsAreClearedAndHandedOutAgainLastFirst() {
        Bullet first = pool.acquire(Bullet.class);
        Bullet second = pool.acquire(Bullet.class);
        assertThat(first.clears).isZero();

        pool.release(first);
        pool.release(second);

        assertThat(first.clears).isOne();
        assertThat(pool.acquire(Bullet.class)).isSameAs(second);
        assertThat(pool.acquire(Bullet.class)).isSameAs(first);
        assertThat(first.clears).isOne();
    }

    @Test
    void aSecondReleaseThrowsAndChangesNothing() {
        Bullet bullet = pool.acquire(Bullet.class);
        pool.release(bullet);

        assertThatIllegalStateException()
                .isThrownBy(() -> pool.release(bullet))
                .withMessageContainingAll(Bullet.class.getName(), "already", "once");

        assertThat(bullet.clears).isOne();
        assertThat(pool.releasedCount()).isOne();
        assertThat(pool.acquire(Bullet.class)).isNotSameAs(pool.acquire(Bullet.class));
    }

    @Test
    void theCountersFollowEachCall() {
        for (int i = 0; i < 4; i++) {
            pool.release(pool.acquire(Bullet.class));
        }
        pool.acquire(Tracer.class);

        assertThat(pool.acquiredCount()).isEqualTo(5);
        assertThat(pool.releasedCount()).isEqualTo(4);
        assertThat(pool.createdCount()).isEqualTo(2);
        assertThat(pool.idleCount()).isOne();
    }

    @Test
    void anObjectMadeElsewhereIsKeptUnderItsExactClass() {
        Bullet tracer = new Tracer();
        pool.release(tracer);

        assertThat(pool.acquire(Bullet.class)).isExactlyInstanceOf(Bullet.class);
        assertThat(new ReferencePool().acquire(Tracer.class)).isNotSameAs(tracer);
        assertThat(pool.acquire(Tracer.class)).isSameAs(tracer);
    }

    @Test
    void theBoundIsPerClassAndWhatDoesNotFitIsStillCleared() {
        ReferencePool small = new ReferencePool(2);
        List<Bullet> bullets = List.of(new Bullet(), new Bullet(), new Bullet(), new Tracer());

        bullets.forEach(small::release);

        assertThat(small.idleCount()).isEqualTo(3);
        assertThat(small.releasedCount()).isEqualTo(4);
        assertThat(bullets).allMatch(bullet -> bullet.clears == 1);
    }

    @Test
    void theDefaultBoundIs1024() {
        Stream.generate(Bullet::new).limit(1030).forEach(pool::release);

        assertThat(pool.idleCount()).isEqualTo(1024);
    }

    @Test
    void whatAConstructorOrClearThrowsReachesTheCallerAndChangesNothing() {
        Bullet bullet = new Bullet();
        bullet.jammed = true;

        assertThatThrownBy(() -> pool.acquire(Dud.class)).isInstanceOf(UnsupportedOperationException.class);
        assertThatIllegalStateException().isThrownBy(() -> pool.release(bullet)).withMessage("jammed");

        assertThat(List.of(pool.acquiredCount(), pool.createdCount(), pool.releasedCount()))
                .containsOnly(0L);
        assertThat(pool.idleCount()).isZero();
    }

    @Test
    void aClearMayReleaseItsParts() {
        Bullet part = pool.acquire(Bullet.class);

        pool.release(() -> pool.release(part));

        assertThat(pool.acquire(Bullet.class)).isSameAs(part);
    }

    @Test
    void twoThreadsNeverHoldTheSameObject() {
        AtomicInteger clashes = new AtomicInteger();
        Set<Bullet> held = Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
        Runnable churn = () -> IntStream.range(0, 10_000).forEach(i -> {
            Bullet bullet = pool.acquire(Bullet.class);
            if (!held.add(bullet) || !held.remove(bullet)) {
                clashes.incrementAndGet();
            }
            pool.release(bullet);
        });

        Future<?> other = Threads.inBackground(churn);
        churn.run();
        Threads.resultOf(other);

        assertThat(clashes).hasValue(0);
        assertThat(pool.releasedCount()).isEqualTo(20_000);
        assertThat(pool.createdCount()).isBetween(1L, 2L);
    }

    @Test
    void badArgumentsAreRefusedWithARemedy() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ReferencePool(0))
                .withMessageContaining("1 or more");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> pool.acquire(null))
                .withMessageContaining("type is null");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> pool.release(null))
                .withMessageContaining("object is null");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> pool.acquire(Poolable.class))
                .withMessageContaining("concrete");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> pool.acquire(Sized.class))
                .withMessageContainingAll(Sized.class.getName(), "Add one");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> pool.acquire(Inner.class))
                .withMessageContaining("static");
    }
}
