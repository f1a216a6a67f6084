package et.core;

import et.core.internal.GroupPort;
import et.core.internal.Kernel;
import et.core.internal.Ties;
import et.core.internal.TypeSystems;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Ends a subtree. */
final class Disposal {
    /*
     * Any callback on the way may dispose, add or move anything, so no list of victims is drawn up.
     * Each step asks the entity at hand for its first live child or component, and climbs back by the
     * parent pointer, which a dead entity keeps. That needs no stack either, however deep the tree is.
     */
    private Disposal() {}

    static void dispose(Entity top) {
        top.checkThread("Entity.dispose");
        if (top.is(Entity.DOOMED | Entity.DISPOSED)) {
            return;
        }
        EntityType type = top.type;
        if (type == null) {
            discard(top);
        } else if (top.parent == null) {
            throw new IllegalStateException("The root cannot be disposed. Close the world instead.");
        } else {
            disposeLive(top, type.kernel);
        }
    }

    static void disposeLive(Entity top, Kernel kernel) {
        Registry registry = typeOf(top).registry;
        registry.disposals++;
        kernel.enter();
        try {
            long stay = top.instanceId;
            top.set(Entity.DOOMED, true);
            if (kernel.systems.hasBeforeDestroy()) {
                warnSubtree(top);
            }
            if (top.isStill(stay)) {
                dismantle(top, kernel);
            }
        } finally {
            registry.disposals--;
            kernel.exit();
        }
    }

    private static void dismantle(Entity top, Kernel kernel) {
        retire(top, kernel);
        Entity at = top;
        while (true) {
            Entity next = firstBelow(at);
            if (next == null) {
                at.components = Entity.NO_COMPONENTS;
                at.children = null;
                typeOf(at).systems().destroy(at);
                if (at == top) {
                    return;
                }
                at = Objects.requireNonNull(at.parent);
            } else if (kernel.systems.hasBeforeDestroy() && !next.is(Entity.WARNED)) {
                warnSubtree(next); // A callback added it after the first round.
            } else {
                retire(next, kernel);
                at = next;
            }
        }
    }

    private static @Nullable Entity firstBelow(Entity entity) {
        Entity child = entity.children == null ? null : entity.children.first();
        if (child != null) {
            return child;
        }
        for (Entity component : entity.components) {
            if (!component.isDisposed()) {
                return component;
            }
        }
        return null;
    }

    /** Takes the entity out of every lookup, and only then lets callbacks hear of it. */
    private static void retire(Entity entity, Kernel kernel) {
        EntityType type = typeOf(entity);
        entity.set(Entity.DISPOSED, true);
        Tree.unlink(entity);
        type.registry.strike(entity, type);
        GroupPort groups = kernel.groups;
        if (groups != null) {
            groups.presenceChanged(entity, false);
            if (entity.parent != null && entity.is(Entity.COMPONENT)) {
                groups.componentChanged(entity.parent, entity);
            }
        }
        Ties ties = entity.ties;
        if (ties != null) {
            entity.ties = null;
            ties.end();
        }
        if (groups != null) {
            groups.announce();
        }
    }

    /** Runs BeforeDestroy, top-down, for each entity that has not had it. */
    private static void warnSubtree(Entity top) {
        Registry registry = typeOf(top).registry;
        long moves = registry.moves;
        long topStay = top.instanceId;
        for (Entity entity : top.isLeaf() ? List.of(top) : Tree.topDown(top)) {
            if (top.instanceId != topStay) {
                return;
            }
            if (!entity.is(Entity.WARNED | Entity.DISPOSED)
                    && (registry.moves == moves || Tree.isWithin(entity, top))) {
                warn(entity);
            }
        }
    }

    private static void warn(Entity entity) {
        long stay = entity.instanceId;
        boolean doomed = entity.is(Entity.DOOMED);
        entity.set(Entity.WARNED | Entity.DOOMED, true); // So that disposing itself from BeforeDestroy does nothing.
        typeOf(entity).systems().run(TypeSystems.Hook.BEFORE_DESTROY, entity, entity);
        if (entity.instanceId == stay) {
            entity.set(Entity.DOOMED, doomed);
        }
    }

    /** A detached tree has no systems to run. */
    private static void discard(Entity top) {
        Tree.unlink(top);
        for (Entity entity : Tree.topDown(top)) {
            entity.set(Entity.DISPOSED, true);
            entity.components = Entity.NO_COMPONENTS;
            entity.children = null;
        }
    }

    private static EntityType typeOf(Entity entity) {
        return Objects.requireNonNull(entity.type);
    }
}
