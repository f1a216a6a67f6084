package et.threads;

import static et.reactive.EntityMatcher.allOf;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import et.core.Entity;
import et.core.World;
import et.event.AInvokeHandler;
import et.event.EventSystem;
import et.event.Invoke;
import et.reactive.Group;
import et.system.AddComponentSystem;
import et.system.AwakeSystem1;
import et.system.BeforeDestroySystem;
import et.system.CleanupSystem;
import et.system.DeserializeSystem;
import et.system.DisableSystem;
import et.system.InitializeSystem;
import et.system.LoadSystem;
import et.system.ObjectSystem;
import et.timer.CoroutineLock;
import et.timer.TimerComponent;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

@Tag("both-paths")
class CloseInCallbackTest extends WithWorlds {
    /** Runs its action in every hook. */
    static final class Trap extends Entity {
        Runnable action = () -> {};
    }

    @ObjectSystem
    static final class TrapSystem
            implements AwakeSystem1<Trap, Runnable>,
                    DeserializeSystem<Trap>,
                    LoadSystem<Trap>,
                    DisableSystem<Trap>,
                    AddComponentSystem<Trap>,
                    BeforeDestroySystem<Trap> {
        @Override
        public void awake(Trap self, Runnable action) {
            action.run();
        }

        @Override
        public void deserialize(Trap self) {
            self.action.run();
        }

        @Override
        public void load(Trap self) {
            self.action.run();
        }

        @Override
        public void disable(Trap self) {
            self.action.run();
        }

        @Override
        public void componentAdded(Trap self, Entity component) {
            self.action.run();
        }

        @Override
        public void beforeDestroy(Trap self) {
            self.action.run();
        }
    }

    @Invoke
    static final class Call extends AInvokeHandler<Do> {
        @Override
        protected void handle(Do args) {
            args.action().run();
        }
    }

    @TestFactory
    Stream<DynamicTest> closingInAnObjectSystemWaitsForTheOutermostCall() {
        return Stream.of(
                in("Awake", (world, close) -> world.root().addChild(Trap.class, close)),
                in("Deserialize", (world, close) -> world.root().addChild(arm(new Trap(), close))),
                in("Disable", (world, close) -> trap(world, close).setEnabled(false)),
                in("AddComponent", (world, close) -> trap(world, close).addComponent(Bag.class)),
                in("BeforeDestroy", (world, close) -> trap(world, close).dispose()),
                in("Destroy", (world, close) -> {
                    Unit unit = world.root().addChild(Unit.class);
                    unit.onDestroy = close;
                    unit.dispose();
                }),
                in("Load", (world, close) -> {
                    trap(world, close);
                    world.load();
                }),
                in("Load after a reload", (world, close) -> {
                    trap(world, close);
                    world.reload(world.catalog());
                }));
    }

    @TestFactory
    Stream<DynamicTest> closingInAHandlerOrListenerWaitsForTheOutermostCall() {
        return Stream.of(
                in("a handler", (world, close) -> world.root().publish(new Do(close))),
                in("publishAsync", (world, close) -> EventSystem.of(world).publishAsync(world.root(), new Do(close))),
                in("an invoke", (world, close) -> EventSystem.of(world).invoke(0, new Do(close))),
                in("a listener", (world, close) -> {
                    EventSystem.of(world).subscribe(String.class, event -> close.run());
                    world.root().publish("now");
                }),
                in("a group's listener", (world, close) -> {
                    Group.of(world, allOf(Bag.class)).onAdded((entity, component) -> close.run());
                    world.root().addComponent(Bag.class);
                }),
                in("a singleton's close", (world, close) -> {
                    world.singleton(CloseTest.Resource.class).onClose = close;
                    world.removeSingleton(CloseTest.Resource.class);
                }));
    }

    @TestFactory
    Stream<DynamicTest> closingInAContinuationWaitsForTheOutermostCall() {
        return Stream.of(
                in("an awaited result", (world, close) -> {
                    var load = new CompletableFuture<String>();
                    world.root().await(load).thenRun(close);
                    load.complete("row");
                }),
                in("a future that a detach cancels", (world, close) -> {
                    Unit unit = world.root().addChild(Unit.class);
                    unit.await(new CompletableFuture<>()).whenComplete((row, cancelled) -> close.run());
                    unit.detach();
                }),
                in(
                        "a job of the lock",
                        (world, close) -> CoroutineLock.of(world).run("key", null, 5, () -> {
                            close.run();
                            return completedFuture(1);
                        })),
                in("a timer", (world, close) -> {
                    TimerComponent.of(world).after(0, null, close);
                    world.tick();
                }));
    }

    @Test
    void theFrameInWhichTheWorldIsClosedRunsToItsEnd() {
        World world = closeLater(builder()
                .singleton(CleanupSystem.class, cleaned -> log.add("cleanup"))
                .start());
        Unit unit = world.root().addChild(Unit.class);
        unit.onUpdate = note("update");
        unit.onDestroy = note("destroy");
        world.execute(() -> {
            world.close();
            post(world, note("accepted after the call"));
        });
        world.execute(note("next task"));

        world.tick();

        assertThat(log).containsExactly("next task", "update", "cleanup", "accepted after the call", "destroy");
    }

    @Test
    void closingInANestedPublishWaitsForTheOuterOne() {
        World world = start();
        Unit unit = world.root().addChild(Unit.class);
        unit.onDestroy = note("destroy");
        EventSystem.of(world).subscribe(Do.class, event -> log.add("listener"));

        unit.publish(new Do(() -> {
            unit.publish(new Do(world::close));
            log.add("outer handler");
        }));

        assertThat(log).containsExactly("listener", "outer handler", "listener", "destroy");
    }

    @Test
    void theCloseTakesEffectEvenIfTheOutermostCallThrows() {
        World world = start(Call.class);

        assertThatThrownBy(() -> EventSystem.of(world).invoke(0, new Do(() -> {
                    world.close();
                    throw boom;
                })))
                .isSameAs(boom);

        assertThat(world.root().isDisposed()).isTrue();
    }

    @Test
    void theFailureSinkMayCloseTheWorld() {
        World[] world = new World[1];
        world[0] = builder()
                .onFailure(failure -> {
                    world[0].close();
                    log.add("disposed: " + world[0].root().isDisposed());
                })
                .start();

        world[0].observe(CompletableFuture.failedFuture(boom));

        assertThat(log).containsExactly("disposed: false");
        assertThat(world[0].root().isDisposed()).isTrue();
    }

    @Test
    void closingDuringStartUpGivesAClosedWorld() {
        World world = builder().singleton(InitializeSystem.class, World::close).start();

        assertThat(world.root().isDisposed()).isTrue();
        assertThat(tryPost(world, note("late"))).isFalse();
    }

    private DynamicTest in(String callback, BiConsumer<World, Runnable> script) {
        return dynamicTest(callback, () -> {
            log.clear();
            World world = start(TrapSystem.class, Call.class);

            script.accept(world, () -> {
                if (log.isEmpty()) {
                    log.add("closing");
                    world.close();
                    log.add("disposed: " + world.root().isDisposed());
                }
            });

            assertThat(log).containsExactly("closing", "disposed: false");
            assertThat(world.root().isDisposed()).isTrue();
        });
    }

    private static Trap trap(World world, Runnable action) {
        return arm(world.root().addChild(new Trap()), action);
    }

    private static Trap arm(Trap trap, Runnable action) {
        trap.action = action;
        return trap;
    }
}
