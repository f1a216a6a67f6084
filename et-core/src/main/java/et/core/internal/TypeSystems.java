package et.core.internal;

import et.core.Entity;
import org.jspecify.annotations.Nullable;

/** The object systems of one entity class. */
public interface TypeSystems {
    /** The systems that answer a change to an entity, and report what they throw. */
    enum Hook {
        DESERIALIZE("deserialize"),
        ADD_COMPONENT("componentAdded"),
        ENABLE("enable"),
        DISABLE("disable"),
        BEFORE_DESTROY("beforeDestroy");

        /** What a probe calls it. */
        public final String kind;

        Hook(String kind) {
            this.kind = kind;
        }
    }

    /** Throws {@link IllegalArgumentException} unless an Awake takes the first {@code count} arguments. */
    void checkAwake(int count, @Nullable Object a, @Nullable Object b, @Nullable Object c, @Nullable Object d);

    void awake(Entity self, int count, @Nullable Object a, @Nullable Object b, @Nullable Object c, @Nullable Object d);

    /** {@code other} is the component for {@link Hook#ADD_COMPONENT}, and otherwise the entity again. */
    void run(Hook hook, Entity self, Entity other);

    void destroy(Entity self);
}
