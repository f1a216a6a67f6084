package et.entity;

import static et.support.Heap.assertCollected;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import et.Et;
import et.core.Entity;
import et.core.Failure;
import et.core.Scene;
import et.core.World;
import et.support.Heap;
import et.system.BeforeDestroySystem;
import et.system.DeserializeSystem;
import et.system.DestroySystem;
import et.system.ObjectSystem;
import et.system.UpdateSystem;
import et.timer.TimerComponent;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class LimitsTest {
    private static final int DEPTH = 100_000;
    private static final int MILLION = 1_000_000;

    /** Less than half of one forgotten array with a slot for each entity. */
    private static final long TOLERANCE = 1_500_000;

    private final Counter counter = new Counter();
    private final List<Failure> failures = new ArrayList<>();
    private final World world = Et.builder()
            .register(Counter.class)
            .singleton(Counter.class, counter)
            .onFailure(failures::add)
            .start();
    private final Scene root = world.root();

    static final class Link extends Entity {}

    @ObjectSystem
    static final class Counter
            implements DeserializeSystem<Link>, UpdateSystem<Link>, BeforeDestroySystem<Link>, DestroySystem<Link> {
        int joined;
        int warned;
        int destroyed;

        @Override
        public void deserialize(Link self) {
            joined++;
        }

        @Override
        public void update(Link self) {}

        @Override
        public void beforeDestroy(Link self) {
            warned++;
        }

        @Override
        public void destroy(Link self) {
            destroyed++;
        }
    }

    @AfterEach
    void closeWorld() {
        world.close();
        assertThat(failures).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aVeryDeepTreeIsDisposed(boolean ofComponents) {
        Link top = root.addChild(Link.class);
        Link bottom = deepen(top, ofComponents);

        top.dispose();

        assertThat(bottom.isDisposed()).isTrue();
        assertThat(List.of(counter.warned, counter.destroyed)).containsOnly(DEPTH);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aVeryDeepTreeMovesIsDetachedAndJoinsAgain(boolean ofComponents) {
        Link top = root.addChild(Link.class);
        Link bottom = deepen(top, ofComponents);
        Scene map = root.addChild(Scene.class);

        map.addChildWithId(7, top);
        assertThat(bottom.scene()).isSameAs(map);
        assertThat(bottom.id() == 7).isEqualTo(ofComponents);
        assertThatIllegalArgumentException().isThrownBy(() -> bottom.addChild(top));

        top.detach();
        assertThat(bottom.instanceId()).isZero();

        root.addChild(top);
        assertThat(bottom.scene()).isSameAs(root);
        assertThat(counter.joined).isEqualTo(DEPTH);

        world.close();
        assertThat(counter.destroyed).isEqualTo(DEPTH);
    }

    @Test
    void aVeryDeepTreeIsBuiltAndDisposedOutsideAnyWorld() {
        Scene top = new Scene();
        Entity bottom = top;
        for (int depth = 0; depth < DEPTH; depth++) {
            bottom = bottom.addChild(new Link());
        }
        assertThat(bottom.scene()).isSameAs(top);

        top.dispose();

        assertThat(bottom.isDisposed()).isTrue();
    }

    @Test
    void aMillionEntitiesThatLivedAtOnceGiveTheirMemoryBackThoughSomeStay() {
        long before = Heap.liveBytes();

        for (int i = 0; i < MILLION; i++) {
            root.addChildWithId(i + 1, Link.class);
        }
        world.tick();
        world.instances(Link.class).forEach(link -> {
            if (link.id() % 10_000 != 0) {
                link.dispose();
            }
        });

        assertThat(Heap.liveBytes() - before).isLessThan(TOLERANCE);
        assertThat(root.children().size()).isEqualTo(100);
    }

    @Test
    void aMillionEntitiesThatCameAndWentInTurnLeaveNothingBehind() {
        long before = Heap.liveBytes();

        Link previous = root.addChild(Link.class);
        for (int i = 1; i < MILLION; i++) {
            Link next = root.addChild(Link.class);
            previous.dispose();
            previous = next;
        }

        assertThat(Heap.liveBytes() - before).isLessThan(TOLERANCE);
        assertThat(root.children()).containsExactly(previous);
    }

    @Test
    void theWorldKeepsNoEntityThatHasLeftIt() {
        root.addChild(Link.class);
        var gone = List.of(
                new WeakReference<>(root.addChild(Link.class)),
                new WeakReference<>(root.addComponent(Link.class)),
                new WeakReference<>(root.addChildWithId(7, Link.class)));
        world.tick();
        world.instances(Link.class).forEach(link -> {});

        root.getChild(7).detach();
        root.removeComponent(Link.class);
        gone.get(0).get().dispose();

        assertCollected(gone);
    }

    @Test
    void aDetachedEntityDoesNotKeepItsFormerWorld() {
        Link traveller = new Link();
        WeakReference<World> former = visitAWorld(traveller);

        assertCollected(former);
        assertThat(traveller.isDisposed()).isFalse();
    }

    private static WeakReference<World> visitAWorld(Link traveller) {
        try (World visited = Et.builder().start()) {
            visited.root().addChild(traveller).addComponent(Link.class);
            TimerComponent.of(visited).after(10, traveller, () -> {});
            traveller.detach();
            return new WeakReference<>(visited);
        }
    }

    private static Link deepen(Link top, boolean ofComponents) {
        Link bottom = top;
        for (int depth = 1; depth < DEPTH; depth++) {
            bottom = ofComponents ? bottom.addComponent(Link.class) : bottom.addChild(Link.class);
        }
        return bottom;
    }
}
