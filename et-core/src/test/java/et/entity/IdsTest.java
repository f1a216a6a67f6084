package et.entity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import et.Et;
import et.core.Entity;
import et.core.World;
import et.entity.Node.Bag;
import et.entity.Node.Buff;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IdsTest extends RecordedWorld {
    @Test
    void idsAreNeverZeroAndUniqueAcrossWorldsAndDetachedEntities() {
        World other = start();
        var ids = new ArrayList<>(List.of(root.id(), other.root().id()));
        for (int i = 0; i < 2100; i++) {
            ids.add(root.addChild(Entity.class).id());
            ids.add(other.newId());
            ids.add(new Entity().id());
        }

        assertThat(new HashSet<>(ids)).hasSameSizeAs(ids).doesNotContain(0L);
    }

    @Test
    void anIdStaysTheSameThroughAttachingDetachingAndDisposal() {
        Node unit = Node.named("unit");
        long id = unit.id();

        root.addChild(unit).detach();
        start().root().addChild(unit).dispose();

        assertThat(unit.id()).isEqualTo(id);
    }

    @Test
    void componentsShareTheirOwnersIdButHaveTheirOwnInstanceId() {
        Node unit = root.addChildWithId(-7, Node.class, "unit");
        Bag bag = unit.addComponent(Bag.class, "bag");
        Buff buff = bag.addComponent(Buff.class, "buff");

        assertThat(List.of(unit, bag, buff)).extracting(Entity::id).containsOnly(-7L);
        assertThat(child(bag, "item").id()).isNotEqualTo(-7);
        assertThat(List.of(root, unit, bag, buff)).allSatisfy(entity -> {
            assertThat(entity.instanceId()).isNotZero();
            assertThat(world.find(entity.instanceId())).isSameAs(entity);
        });
    }

    @Test
    void aGivenIdNeedBeUniqueOnlyAmongLiveSiblings() {
        Node first = root.addChildWithId(7, Node.class, "first");
        Node nested = first.addChildWithId(7, Node.class, "nested");
        assertThat(root.getChild(7)).isSameAs(first);
        assertThat(first.getChild(7)).isSameAs(nested);

        first.dispose();
        assertThat(root.getChild(7)).isNull();

        assertThat(root.addChildWithId(7, Node.class, "second")).isSameAs(root.getChild(7));
    }

    @Test
    void getChildFindsChildrenAddedBeforeAndAfterTheFirstLookupButNoComponent() {
        assertThat(root.getChild(1)).isNull();
        List<Node> early = children(root, 3);
        early.get(1).dispose();
        root.addComponent(Bag.class, "bag");

        assertThat(root.getChild(early.get(0).id())).isSameAs(early.get(0));
        assertThat(root.getChild(early.get(1).id())).isNull();
        assertThat(root.getChild(early.get(2).id())).isSameAs(early.get(2));
        Node late = child(root, "late");
        assertThat(root.getChild(late.id())).isSameAs(late);
        assertThat(root.getChild(root.id())).isNull();
        assertThat(root.getChild(0)).isNull();
    }

    @Test
    void lookupsStayRightWhileManyChildrenComeAndGoInAnyOrder() {
        var random = new Random(1);
        List<Entity> all = new ArrayList<>();
        random.longs(400).forEach(id -> all.add(root.addChildWithId(id, Entity.class)));
        Collections.shuffle(all, random);

        for (Entity leaving : all) {
            leaving.dispose();
            assertThat(all).allMatch(entity -> {
                Entity expected = entity.isDisposed() ? null : entity;
                return root.getChild(entity.id()) == expected && world.find(entity.instanceId()) == expected;
            });
        }
    }

    @Test
    void findGivesNothingForAnInstanceIdThatWasNeverGivenOut() {
        long last = child(root, "unit").instanceId();

        assertThat(LongStream.of(0, -1, last + 1, last + 1000, Long.MAX_VALUE, Long.MIN_VALUE))
                .allMatch(unknown -> world.find(unknown) == null);
    }

    @Test
    void aStaleReferenceStaysDisposedAndItsInstanceIdIsNeverReused() {
        Entity stale = root.addChild(Entity.class);
        long instanceId = stale.instanceId();
        stale.dispose();

        assertThat(Stream.generate(() -> root.addChild(Entity.class)).limit(100_000))
                .noneMatch(fresh -> fresh == stale || fresh.instanceId() == instanceId);
        assertThat(stale.isDisposed()).isTrue();
        assertThat(world.find(instanceId)).isNull();
    }

    @Test
    void theIdGeneratorNamesChildrenAndFreshInstancesButIsNotAskedForComponents() {
        try (World numbered =
                Et.builder().idGenerator(new AtomicLong(10)::incrementAndGet).start()) {
            Entity unit = numbered.root().addChild(Entity.class);

            assertThat(unit.addComponent(Bag.class).id()).isEqualTo(11);
            assertThat(numbered.root().addChildWithId(99, Entity.class).id()).isEqualTo(99);
            assertThat(numbered.newId()).isEqualTo(12);
            assertThat(unit.addChild(new Entity()).id()).isEqualTo(13);
        }
    }

    @Test
    void anIdGeneratorThatRepeatsItselfCannotMakeTwins() {
        try (World numbered = Et.builder().idGenerator(() -> 5).start()) {
            Entity first = numbered.root().addChild(Entity.class);

            assertThatIllegalStateException()
                    .isThrownBy(() -> numbered.root().addChild(Entity.class))
                    .withMessageContaining("already has the child et.core.Entity#5");
            assertThat(numbered.root().children()).containsExactly(first);
        }
    }

    @Test
    void aGeneratedIdCannotTwinOneThatWasGiven() {
        long next = world.newId() + 1;
        Node given = root.addChildWithId(next, Node.class, "given");

        assertThatIllegalStateException()
                .isThrownBy(() -> child(root, "generated"))
                .withMessageContaining("already has the child");
        assertThat(root.getChild(next)).isSameAs(given);
    }

    @Test
    void anIdGeneratorThatGivesZeroIsNamed() {
        try (World numbered = Et.builder().idGenerator(() -> 0).start()) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> numbered.root().addChild(Entity.class))
                    .withMessage("The idGenerator gave 0, which names no entity. Make it skip 0.");
            assertThat(numbered.root().children()).isEmpty();
        }
    }

    @Test
    void anEntityPrintsItsClassIdAndWhetherItIsDisposed() {
        class Local extends Entity {}
        Entity unit = root.addChildWithId(7, Entity.class);
        assertThat(unit).hasToString("Entity#7");
        unit.dispose();

        assertThat(unit).hasToString("Entity#7 (disposed)");
        assertThat(new Local().toString()).endsWith("Local").doesNotContain("IdsTest");
    }
}
