package et.trace;

import et.core.Entity;
import et.core.Scene;
import et.event.AEvent;
import et.event.AInvokeFunction;
import et.event.AInvokeHandler;
import et.event.Event;
import et.event.Invoke;
import et.system.AddComponentSystem;
import et.system.AwakeSystem;
import et.system.AwakeSystem1;
import et.system.AwakeSystem2;
import et.system.AwakeSystem3;
import et.system.AwakeSystem4;
import et.system.DestroySystem;
import et.system.LateUpdateSystem;
import et.system.LoadSystem;
import et.system.ObjectSystem;
import et.system.UpdateSystem;
import et.timer.ATimer;

/** The classes that the scripts name. Every handler only tells the replay that it ran. */
final class Cast {
    private Cast() {}

    static class MapScene extends Scene {}

    static class GateScene extends Scene {}

    static class RealmScene extends Scene {}

    abstract static class Actor extends Entity {}

    abstract static class Holder extends Actor {}

    static class Item extends Holder {}

    static class Unit extends Holder {}

    static class Buff extends Actor {}

    static class Gear extends Actor {}

    static class Pet extends Actor {}

    interface Valued {
        int value();
    }

    record Hit(int value) implements Valued {}

    record Heal(int value) implements Valued {}

    record Quiet(int value) {}

    record Call(int value) {}

    record Ask(int value) {}

    @ObjectSystem
    record ActorDestroy(Replay replay) implements DestroySystem<Actor> {
        @Override
        public void destroy(Actor self) {
            replay.callback("destroy", self, self.parent(), self.scene());
        }
    }

    @ObjectSystem
    record HolderAdded(Replay replay) implements AddComponentSystem<Holder> {
        @Override
        public void componentAdded(Holder self, Entity component) {
            replay.callback("added", self, component);
        }
    }

    @ObjectSystem
    record UnitQueues(Replay replay) implements UpdateSystem<Unit>, LateUpdateSystem<Unit>, LoadSystem<Unit> {
        @Override
        public void update(Unit self) {
            replay.callback("update", self);
        }

        @Override
        public void lateUpdate(Unit self) {
            replay.callback("late", self);
        }

        @Override
        public void load(Unit self) {
            replay.callback("load", self);
        }
    }

    @ObjectSystem
    record ItemAwake(Replay replay) implements AwakeSystem<Item> {
        @Override
        public void awake(Item self) {
            replay.awake(self);
        }
    }

    @ObjectSystem
    record UnitAwake(Replay replay) implements AwakeSystem1<Unit, Integer> {
        @Override
        public void awake(Unit self, Integer a) {
            replay.awake(self, a);
        }
    }

    @ObjectSystem
    record BuffAwake(Replay replay) implements AwakeSystem2<Buff, Integer, Integer> {
        @Override
        public void awake(Buff self, Integer a, Integer b) {
            replay.awake(self, a, b);
        }
    }

    @ObjectSystem
    record GearAwake(Replay replay) implements AwakeSystem3<Gear, Integer, Integer, Integer> {
        @Override
        public void awake(Gear self, Integer a, Integer b, Integer c) {
            replay.awake(self, a, b, c);
        }
    }

    @ObjectSystem
    record PetAwake(Replay replay) implements AwakeSystem4<Pet, Integer, Integer, Integer, Integer> {
        @Override
        public void awake(Pet self, Integer a, Integer b, Integer c, Integer d) {
            replay.awake(self, a, b, c, d);
        }
    }

    abstract static class Heard<E extends Valued> extends AEvent<E> {
        private final Replay replay;

        Heard(Replay replay) {
            this.replay = replay;
        }

        @Override
        protected void run(Scene scene, E event) {
            replay.callback("event", getClass().getSimpleName(), scene, event.value());
        }
    }

    @Event(MapScene.class)
    static class HitA extends Heard<Hit> {
        HitA(Replay replay) {
            super(replay);
        }
    }

    @Event
    static class HitB extends Heard<Hit> {
        HitB(Replay replay) {
            super(replay);
        }
    }

    @Event(GateScene.class)
    static class HitC extends Heard<Hit> {
        HitC(Replay replay) {
            super(replay);
        }
    }

    @Event({MapScene.class, GateScene.class})
    static class HitD extends Heard<Hit> {
        HitD(Replay replay) {
            super(replay);
        }
    }

    @Event(GateScene.class)
    static class HealA extends Heard<Heal> {
        HealA(Replay replay) {
            super(replay);
        }
    }

    @Event(MapScene.class)
    static class HealB extends Heard<Heal> {
        HealB(Replay replay) {
            super(replay);
        }
    }

    @Event(MapScene.class)
    static class HealC extends Heard<Heal> {
        HealC(Replay replay) {
            super(replay);
        }
    }

    @Invoke(0)
    static class Call0 extends AInvokeHandler<Call> {
        private final Replay replay;

        Call0(Replay replay) {
            this.replay = replay;
        }

        @Override
        protected void handle(Call call) {
            replay.callback("call", 0, call.value());
        }
    }

    @Invoke(1)
    static class Call1 extends AInvokeHandler<Call> {
        private final Replay replay;

        Call1(Replay replay) {
            this.replay = replay;
        }

        @Override
        protected void handle(Call call) {
            replay.callback("call", 1, call.value());
        }
    }

    @Invoke(1)
    static class Ask1 extends AInvokeFunction<Ask, Integer> {
        private final Replay replay;

        Ask1(Replay replay) {
            this.replay = replay;
        }

        @Override
        protected Integer handle(Ask ask) {
            replay.callback("ask", 1, ask.value());
            return ask.value() + 1;
        }
    }

    @Invoke(2)
    static class Ask2 extends AInvokeFunction<Ask, Integer> {
        private final Replay replay;

        Ask2(Replay replay) {
            this.replay = replay;
        }

        @Override
        protected Integer handle(Ask ask) {
            replay.callback("ask", 2, ask.value());
            return ask.value() + 2;
        }
    }

    @Invoke(1)
    static class NameTimer extends ATimer<String> {
        private final Replay replay;

        NameTimer(Replay replay) {
            this.replay = replay;
        }

        @Override
        protected void run(String name) {
            replay.callback("timer", name, replay.time());
        }
    }

    @Invoke(2)
    static class EntityTimer extends ATimer<Entity> {
        private final Replay replay;

        EntityTimer(Replay replay) {
            this.replay = replay;
        }

        @Override
        protected void run(Entity entity) {
            replay.callback("timer", entity, replay.time());
        }
    }
}
