package et.reload;

import static et.reload.Versions.NEW;
import static et.reload.Versions.OLD;
import static et.reload.Versions.TIMER;
import static et.reload.Versions.note;
import static et.reload.Versions.with;
import static et.support.Threads.askElsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import et.Et;
import et.core.Entity;
import et.core.EntityView;
import et.core.World;
import et.event.EventSystem;
import et.reactive.EntityCollector;
import et.reactive.EntityMatcher;
import et.reactive.Group;
import et.scan.Catalog;
import et.system.AwakeSystem;
import et.system.BeforeDestroySystem;
import et.system.DestroySystem;
import et.system.LateUpdateSystem;
import et.system.LoadSystem;
import et.system.ObjectSystem;
import et.system.UpdateSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a reload replaces, what it keeps, and when it happens. */
@Tag("both-paths")
class SwapTest extends WithWorld {
    @ObjectSystem
    static class OldUnits implements AwakeSystem<Unit>, UpdateSystem<Unit>, LoadSystem<Unit>, DestroySystem<Unit> {
        @Override
        public void awake(Unit self) {
            note(self, "old awake");
        }

        @Override
        public void update(Unit self) {
            note(self, "old update " + self.name);
        }

        @Override
        public void load(Unit self) {
            note(self, "old load " + self.name);
        }

        @Override
        public void destroy(Unit self) {
            note(self, "old destroy " + self.name);
        }
    }

    @ObjectSystem
    static class NewUnits
            implements AwakeSystem<Unit>,
                    UpdateSystem<Unit>,
                    LateUpdateSystem<Unit>,
                    BeforeDestroySystem<Unit>,
                    DestroySystem<Unit> {
        @Override
        public void awake(Unit self) {
            note(self, "new awake");
        }

        @Override
        public void update(Unit self) {
            note(self, "update " + self.name);
        }

        @Override
        public void lateUpdate(Unit self) {
            note(self, "late " + self.name);
        }

        @Override
        public void beforeDestroy(Unit self) {
            note(self, "before destroy " + self.name);
        }

        @Override
        public void destroy(Unit self) {
            note(self, "destroy " + self.name);
        }
    }

    @ObjectSystem
    static class Loading implements LoadSystem<Unit> {
        @Override
        public void load(Unit self) {
            if (self.name.equals("cursed")) {
                throw new ArithmeticException();
            }
            note(self, "load " + self.name);
            self.publish(new Hit());
        }
    }

    @ObjectSystem
    static class ReloadsAgain implements LoadSystem<Unit> {
        @Override
        public void load(Unit self) {
            note(self, "load");
            self.world().reload(self.world().catalog());
        }
    }

    @Test
    void eventsAndInvokesReachOnlyTheNewHandlers() {
        start(OLD);
        assertThat(answersToAHit()).containsExactly("old hit");
        assertThat(events.invoke(0, "version", String.class)).isEqualTo("old");

        reload(NEW);

        assertThat(world.catalog()).isSameAs(NEW);
        assertThat(answersToAHit()).containsExactly("new hit");
        assertThat(events.invoke(0, "version", String.class)).isEqualTo("new");
    }

    @Test
    void handlersThatTheNewCodeLacksAreGone() {
        start(with(OLD, OldUnits.class));
        Unit unit = unit("a");
        events.invoke(0, "version", String.class);
        answersToAHit();

        reload();

        test.step();
        assertThat(journal.take()).isEmpty();
        assertThat(answersToAHit()).isEmpty();
        assertThatIllegalArgumentException().isThrownBy(() -> events.invoke(0, "version", String.class));
        assertThatIllegalArgumentException().isThrownBy(() -> timers.newFrameTimer(TIMER, unit));
    }

    @Test
    void entitiesStayAndRunNoLifecycleSystemUntilTheNewOnesServeThem() {
        start(OldUnits.class);
        Unit unit = unit("a");
        Buff buff = unit.addComponent(Buff.class);
        long instanceId = unit.instanceId();
        EntityView<Unit> units = world.instances(Unit.class);
        assertThat(units).containsExactly(unit);
        journal.take();

        reload(NewUnits.class);

        assertThat(journal.take()).isEmpty();
        assertThat(world.find(instanceId)).isSameAs(unit);
        assertThat(unit.getComponent(Buff.class)).isSameAs(buff);
        unit.dispose();
        Unit later = unit("b");
        assertThat(journal.take()).containsExactly("before destroy a", "destroy a", "new awake");
        assertThat(units).containsExactly(later);
    }

    @Test
    void enabledEntitiesJoinTheNewQueuesInTheirOldOrder() {
        start(OldUnits.class);
        Unit a = unit("a");
        unit("gone").dispose();
        unit("b");
        Unit off = unit("off");
        off.setEnabled(false);
        a.setEnabled(false);
        a.setEnabled(true);
        test.step();
        journal.take();

        reload(NewUnits.class);

        test.step();
        assertThat(journal.take()).containsExactly("update b", "update a", "late b", "late a");
        off.setEnabled(true);
        a.setEnabled(false);
        test.step();
        assertThat(journal.take()).containsExactly("update b", "update off", "late b", "late off");
    }

    @Test
    void theNewLoadRunsOnceForEachEntityWithTheNewCodeInForce() {
        start(with(OLD, OldUnits.class));
        unit("a");
        unit("b").setEnabled(false);
        journal.take();

        reload(with(NEW, Loading.class));

        assertThat(journal.take()).containsExactly("load a", "new hit", "load b", "new hit");
    }

    @Test
    void aLoadThatThrowsIsAFailureAndTheReloadStands() {
        start(OLD);
        unit("cursed");
        unit("b");

        test.expectFailure(ArithmeticException.class, () -> reload(with(NEW, Loading.class)));

        assertThat(journal.take()).containsExactly("load b", "new hit");
    }

    @Test
    void anArmedTimerKeepsItsIdAndBeatAndFiresTheNewHandler() {
        start(OLD);
        long id = timers.newFixedRateTimer(100, TIMER, unit("a"));
        test.advance(130);

        reload(NEW);

        assertThat(timers.remainingMillis(id)).isEqualTo(70);
        test.advance(170);
        assertThat(journal.take()).containsExactly("old tick at 100", "new tick at 200", "new tick at 300");
        assertThat(timers.remove(id)).isTrue();
    }

    @Test
    void lambdaTimersWaitsAndDelayedEventsStay() {
        start(OLD);
        timers.after(10, null, () -> journal.add("lambda"));
        timers.publishAfter(20, world.root(), new Hit());
        timers.waitAsync(30, null).thenRun(() -> journal.add("waited"));

        reload(Versions.NewHit.class);

        test.advance(30);
        assertThat(journal.take()).containsExactly("lambda", "new hit", "waited");
    }

    @Test
    void theHostsListenersStayAndStillComeAfterAnnotatedHandlers() {
        start(OLD);
        events.subscribe(Hit.class, hit -> journal.add("listener"));
        events.onUnhandled(event -> journal.add("unhandled " + event));

        reload(NEW);

        assertThat(answersToAHit()).containsExactly("new hit", "listener");
        world.root().publish(7);
        assertThat(journal.take()).containsExactly("unhandled 7");
    }

    @Test
    void theHostsGroupsAndCollectorsGoOn() {
        start(OLD);
        EntityMatcher buffed = EntityMatcher.allOf(Buff.class);
        Group group = Group.of(world, buffed);
        EntityCollector collector = EntityCollector.of(world, buffed.added());
        Entity before = unit("a").addComponent(Buff.class).parent();

        reload(NEW);

        Entity after = unit("b").addComponent(Buff.class).parent();
        assertThat(group).containsExactly(before, after);
        assertThat(collector.drain()).containsExactly(before, after);
    }

    @Test
    void anEventPostedBeforeTheSwapReachesTheNewHandler() {
        start(OLD);
        events.post(world.root(), events.acquire(Hit.class));

        reload(NEW);

        test.step();
        assertThat(journal.take()).containsExactly("new hit");
    }

    @Test
    void aReloadAskedForInAFrameLeavesTheRestOfThatFrameToTheOldCode() {
        start(with(OLD, OldUnits.class));
        unit("a");
        journal.take();
        var done = world.submit(() -> world.reload(with(NEW, NewUnits.class)));

        test.step();
        assertThat(journal.take()).containsExactly("old update a");
        assertThat(done.join()).isNotDone();

        test.step();
        assertThat(journal.take()).containsExactly("update a", "late a");
        assertThat(done.join()).isCompleted();
    }

    @Test
    void aReloadAskedForInADispatchWaitsForTheNextFrame() {
        start(OLD);
        events.on(Hit.class).order(-1).once().subscribe(hit -> world.reload(NEW));

        assertThat(answersToAHit()).containsExactly("old hit");
        test.step();
        assertThat(answersToAHit()).containsExactly("new hit");
    }

    @Test
    void reloadsFromAnotherThreadRunInOrderOnTheWorldsThread() {
        start();
        var completedOn = new ArrayList<Thread>();
        reloadFromAnotherThread(OLD).thenRun(() -> completedOn.add(Thread.currentThread()));
        reloadFromAnotherThread(NEW).thenRun(() -> completedOn.add(Thread.currentThread()));
        assertThat(answersToAHit()).isEmpty();

        test.step();

        assertThat(completedOn).containsExactly(Thread.currentThread(), Thread.currentThread());
        assertThat(answersToAHit()).containsExactly("new hit");
    }

    @Test
    void aSpawnedWorldReloadsWhileItRuns() throws Exception {
        try (World spawned = Et.builder().catalog(OLD).spawn("reloading", 1000)) {
            spawned.reload(NEW).get(60, TimeUnit.SECONDS);

            var answer = spawned.submit(() -> EventSystem.of(spawned).invoke(0, "version", String.class));
            assertThat(answer.get(60, TimeUnit.SECONDS)).isEqualTo("new");
        }
    }

    @Test
    void aCancelledReloadDoesNotHappen() {
        start(OLD);
        reloadFromAnotherThread(NEW).cancel(false);

        test.step();

        assertThat(answersToAHit()).containsExactly("old hit");
    }

    @Test
    void codeThatReloadsFromLoadGetsOneReloadAFrame() {
        start();
        unit("a");

        reload(ReloadsAgain.class);
        assertThat(journal.take()).hasSize(1);
        test.step(3);
        assertThat(journal.take()).hasSize(3);
    }

    @Test
    void closingFailsTheReloadsThatWaitAndThoseThatFollow() {
        start(OLD);
        CompletableFuture<Void> waiting = reloadFromAnotherThread(NEW);

        world.close();

        assertThat(List.of(refusalOf(waiting), refusalOf(NEW)))
                .allSatisfy(refusal -> assertThat(refusal)
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContaining("closed"));
    }

    @Test
    void reloadingOneWorldLeavesAnotherOnTheSameCatalogAlone() {
        start(OLD);
        try (World other = Et.builder().catalog(OLD).start()) {
            reload(NEW);

            assertThat(EventSystem.of(other).invoke(0, "version", String.class)).isEqualTo("old");
        }
    }

    @Test
    void aNullCatalogIsRefused() {
        start();
        assertThatIllegalArgumentException().isThrownBy(() -> world.reload(null));
    }

    private CompletableFuture<Void> reloadFromAnotherThread(Catalog catalog) {
        return askElsewhere(() -> world.reload(catalog));
    }
}
