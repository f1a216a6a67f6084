package et.entity;

import et.core.Entity;
import et.system.AddComponentSystem;
import et.system.AwakeSystem1;
import et.system.BeforeDestroySystem;
import et.system.DeserializeSystem;
import et.system.DestroySystem;
import et.system.DisableSystem;
import et.system.EnableSystem;
import et.system.LateUpdateSystem;
import et.system.LoadSystem;
import et.system.ObjectSystem;
import et.system.UpdateSystem;

/** An entity with a name, all of whose systems write to the journal. */
public class Node extends Entity {
    private String name;

    public static final class Bag extends Node {}

    public static final class Buff extends Node {}

    public static final class Gear extends Node {}

    public static Node named(String name) {
        return named(name, new Node());
    }

    public static <T extends Node> T named(String name, T node) {
        ((Node) node).name = name;
        return node;
    }

    @Override
    public String toString() {
        return name;
    }

    @ObjectSystem
    record Recorder(Journal journal)
            implements AwakeSystem1<Node, String>,
                    DeserializeSystem<Node>,
                    UpdateSystem<Node>,
                    LateUpdateSystem<Node>,
                    LoadSystem<Node>,
                    AddComponentSystem<Node>,
                    EnableSystem<Node>,
                    DisableSystem<Node>,
                    BeforeDestroySystem<Node>,
                    DestroySystem<Node> {
        @Override
        public void awake(Node self, String name) {
            self.name = name;
            journal.note("awake " + self);
        }

        @Override
        public void componentAdded(Node self, Entity component) {
            journal.note("componentAdded " + self + " " + component);
        }

        @Override
        public void deserialize(Node self) {
            journal.note("deserialize " + self);
        }

        @Override
        public void update(Node self) {
            journal.note("update " + self);
        }

        @Override
        public void lateUpdate(Node self) {
            journal.note("lateUpdate " + self);
        }

        @Override
        public void load(Node self) {
            journal.note("load " + self);
        }

        @Override
        public void enable(Node self) {
            journal.note("enable " + self);
        }

        @Override
        public void disable(Node self) {
            journal.note("disable " + self);
        }

        @Override
        public void beforeDestroy(Node self) {
            journal.note("beforeDestroy " + self);
        }

        @Override
        public void destroy(Node self) {
            journal.note("destroy " + self);
        }
    }
}
