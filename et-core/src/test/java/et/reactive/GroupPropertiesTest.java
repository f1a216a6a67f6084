package et.reactive;

import static et.reactive.EntityMatcher.allOf;
import static et.reactive.EntityMatcher.anyOf;
import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.Entity;
import et.core.Failure;
import et.core.World;
import et.reactive.Parts.A;
import et.reactive.Parts.B;
import et.reactive.Parts.C;
import et.reactive.Parts.SubA;
import et.reactive.Parts.Unit;
import et.system.AwakeSystem;
import et.system.BeforeDestroySystem;
import et.system.DeserializeSystem;
import et.system.DestroySystem;
import et.system.ObjectSystem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

class GroupPropertiesTest {
    private static final List<Class<? extends Entity>> TYPES = List.of(A.class, SubA.class, B.class, C.class);
    private static final List<Rule> RULES = List.of(
            new Rule(allOf(A.class), has(A.class)),
            new Rule(allOf(A.class, B.class), has(A.class).and(has(B.class))),
            new Rule(anyOf(SubA.class, C.class), has(SubA.class).or(has(C.class))),
            new Rule(
                    allOf(B.class).andNoneOf(A.class),
                    has(B.class).and(has(A.class).negate())),
            new Rule(
                    allOf(C.class).andAnyOf(A.class, B.class).andNoneOf(SubA.class),
                    has(C.class)
                            .and(has(A.class).or(has(B.class)))
                            .and(has(SubA.class).negate())));

    private record Rule(EntityMatcher matcher, Predicate<Entity> byHand) {}

    private static Predicate<Entity> has(Class<? extends Entity> type) {
        return entity -> entity.hasComponent(type);
    }

    enum Kind {
        ADD_CHILD,
        ADD_COMPONENT,
        ADD_COMPONENT_INSTANCE,
        REMOVE_COMPONENT,
        DISPOSE,
        DETACH,
        ATTACH_AS_CHILD,
        ATTACH_AS_COMPONENT,
        TOGGLE,
        MAKE_GROUP
    }

    /** The numbers pick among whatever entities and classes there are when the step is taken. */
    record Step(Kind kind, int first, int second) {}

    @Property(seed = "46", tries = 400, edgeCases = EdgeCasesMode.NONE)
    void aGroupEqualsABruteForceScanAfterAnyChanges(
            @ForAll("steps") List<Step> steps, @ForAll("steps") List<Step> insideCallbacks) {
        var run = new Run(insideCallbacks);
        try (World world = Et.builder()
                .register(Meddler.class)
                .singleton(Run.class, run)
                .onFailure(run.failures::add)
                .start()) {
            run.begin(world);
            for (Step step : steps) {
                run.take(step);
                run.check();
            }
        }
        assertThat(run.failures).isEmpty();
        assertThat(run.heard.values()).allMatch(Set::isEmpty);
    }

    @Provide
    Arbitrary<List<Step>> steps() {
        Arbitrary<Kind> kinds = Arbitraries.oneOf(
                Arbitraries.of(Kind.class), Arbitraries.of(Kind.class), Arbitraries.just(Kind.ADD_COMPONENT));
        Arbitrary<Integer> picks = Arbitraries.integers().between(0, 59);
        return Combinators.combine(kinds, picks, picks)
                .as(Step::new)
                .list()
                .ofMaxSize(120)
                .withSizeDistribution(RandomDistribution.uniform());
    }

    /** Makes changes in the middle of other changes, from the lifecycle of one class of component. */
    @ObjectSystem
    record Meddler(Run run) implements AwakeSystem<C>, DeserializeSystem<C>, BeforeDestroySystem<C>, DestroySystem<C> {
        @Override
        public void awake(C self) {
            run.meddle();
        }

        @Override
        public void deserialize(C self) {
            run.meddle();
        }

        @Override
        public void beforeDestroy(C self) {
            run.meddle();
        }

        @Override
        public void destroy(C self) {
            run.meddle();
        }
    }

    static final class Run {
        final List<Failure> failures = new ArrayList<>();
        final Map<Rule, Set<Entity>> heard = new HashMap<>();
        private final List<Entity> entities = new ArrayList<>();
        private final Iterator<Step> meddling;
        private World world;

        Run(List<Step> insideCallbacks) {
            meddling = insideCallbacks.iterator();
        }

        void begin(World started) {
            world = started;
            entities.add(world.root());
            for (int i = 0; i < 4; i++) {
                entities.add(world.root().addChild(Unit.class));
            }
            watch(RULES.get(0));
            watch(RULES.get(3));
        }

        void meddle() {
            if (meddling.hasNext()) {
                take(meddling.next());
            }
        }

        void take(Step step) {
            Entity entity = entities.get(step.first() % entities.size());
            Entity other = entities.get(step.second() % entities.size());
            Class<? extends Entity> type = TYPES.get(step.second() % TYPES.size());
            try {
                switch (step.kind()) {
                    case ADD_CHILD -> entities.add(entity.addChild(Unit.class));
                    case ADD_COMPONENT -> entities.add(entity.addComponent(type));
                    case ADD_COMPONENT_INSTANCE ->
                        entities.add(entity.addComponent(step.second() % 2 == 0 ? new A() : new C()));
                    case REMOVE_COMPONENT -> entity.removeComponent(type);
                    case DISPOSE -> entity.dispose();
                    case DETACH -> entity.detach();
                    case ATTACH_AS_CHILD -> entity.addChild(other);
                    case ATTACH_AS_COMPONENT -> entity.addComponent(other);
                    case TOGGLE -> entity.setEnabled(!entity.isEnabled());
                    case MAKE_GROUP -> watch(RULES.get(step.first() % RULES.size()));
                }
            } catch (IllegalArgumentException | IllegalStateException refusal) {
                // Many random steps are illegal, and a refused one must leave the groups right as well.
                assertThat(refusal).hasMessageContaining(".");
            }
        }

        private void watch(Rule rule) {
            if (heard.containsKey(rule)) {
                return;
            }
            Group group = Group.of(world, rule.matcher());
            var members = new HashSet<Entity>();
            group.forEach(members::add);
            heard.put(rule, members);
            group.onAdded((entity, component) -> {
                assertThat(members.add(entity)).as("added only when absent").isTrue();
                meddle();
            });
            group.onRemoved((entity, component) -> {
                assertThat(members.remove(entity))
                        .as("removed only when present")
                        .isTrue();
                meddle();
            });
        }

        void check() {
            assertThat(failures).isEmpty();
            entities.removeIf(Entity::isDisposed);
            List<Entity> tree = subtree(world.root()).toList();
            heard.forEach((rule, members) -> {
                List<Entity> expected = tree.stream().filter(rule.byHand()).toList();
                Group group = Group.of(world, rule.matcher());
                assertThat(group).containsExactlyInAnyOrderElementsOf(expected);
                assertThat(group.size()).isEqualTo(expected.size());
                assertThat(members).isEqualTo(Set.copyOf(expected));
                assertThat(entities).allMatch(entity -> group.contains(entity) == expected.contains(entity));
            });
        }

        private static Stream<Entity> subtree(Entity top) {
            return Stream.concat(
                    Stream.of(top),
                    Stream.concat(top.children().stream(), top.components().stream())
                            .flatMap(Run::subtree));
        }
    }
}
