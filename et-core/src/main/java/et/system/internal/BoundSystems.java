package et.system.internal;

import et.core.Entity;
import et.core.internal.Kernel;
import et.core.internal.Probe;
import et.core.internal.TypeSystems;
import et.system.AddComponentSystem;
import et.system.AwakeSystem;
import et.system.BeforeDestroySystem;
import et.system.DeserializeSystem;
import et.system.DestroySystem;
import et.system.DisableSystem;
import et.system.EnableSystem;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The systems that serve one entity class, resolved once into arrays in running order. */
@SuppressWarnings({"unchecked", "EnumOrdinal"
}) // The declarations were matched against the entity class, and checkAwake the arguments.
final class BoundSystems implements TypeSystems {
    private static final Map<Hook, Class<?>> ROLES = Map.of(
            Hook.DESERIALIZE, DeserializeSystem.class,
            Hook.ADD_COMPONENT, AddComponentSystem.class,
            Hook.ENABLE, EnableSystem.class,
            Hook.DISABLE, DisableSystem.class,
            Hook.BEFORE_DESTROY, BeforeDestroySystem.class);

    private final Kernel kernel;
    private final Class<?> entityClass;
    private final Object[][] byHook = new Object[Hook.values().length][];
    private final Awake[][] awakesByCount = new Awake[Declaration.AWAKES.size()][];
    private final boolean needsArguments;

    // Every entity meets these two, so they are cast once. Casting one object to two interfaces in turn is slow.
    private final AwakeSystem<Entity>[] plainAwakes;
    private final DestroySystem<Entity>[] destroys;

    BoundSystems(Kernel kernel, Class<?> entityClass, List<Declaration> serving) {
        this.kernel = kernel;
        this.entityClass = entityClass;
        ROLES.forEach((hook, role) -> byHook[hook.ordinal()] =
                inRole(serving, role).map(Declaration::system).toArray());
        Arrays.setAll(
                awakesByCount,
                count -> inRole(serving, Declaration.AWAKES.get(count))
                        .map(Awake::new)
                        .toArray(Awake[]::new));
        plainAwakes =
                inRole(serving, AwakeSystem.class).map(Declaration::system).toArray(AwakeSystem[]::new);
        destroys = inRole(serving, DestroySystem.class).map(Declaration::system).toArray(DestroySystem[]::new);
        needsArguments =
                awakesByCount[0].length == 0 && Arrays.stream(awakesByCount).anyMatch(some -> some.length > 0);
    }

    @Override
    public void checkAwake(int count, @Nullable Object a, @Nullable Object b, @Nullable Object c, @Nullable Object d) {
        if (count == 0 && !needsArguments) {
            return;
        }
        for (Awake awake : awakesByCount[count]) {
            if (awake.takes(a, b, c, d)) {
                return;
            }
        }
        throw noAwake(Arrays.asList(a, b, c, d).subList(0, count));
    }

    @Override
    public void awake(
            Entity self, int count, @Nullable Object a, @Nullable Object b, @Nullable Object c, @Nullable Object d) {
        long stay = self.instanceId();
        for (AwakeSystem<Entity> system : plainAwakes) {
            if (isStill(self, stay)) {
                Probe probe = kernel.beginCall("awake", system);
                try {
                    system.awake(self);
                } finally {
                    kernel.endCall(probe);
                }
            }
        }
        if (count > 0) {
            for (Awake awake : awakesByCount[count]) {
                if (isStill(self, stay) && awake.takes(a, b, c, d)) {
                    awake.call(kernel, self, a, b, c, d);
                }
            }
        }
    }

    @Override
    public void run(Hook hook, Entity self, Entity other) {
        Object[] systems = byHook[hook.ordinal()];
        if (systems.length > 0) {
            runAll(systems, hook, self, other);
        }
    }

    @Override
    public void destroy(Entity self) {
        for (DestroySystem<Entity> system : destroys) {
            Probe probe = kernel.beginCall("destroy", system);
            try {
                system.destroy(self);
            } catch (Throwable thrown) {
                kernel.failures.report(system, self, thrown);
            } finally {
                kernel.endCall(probe);
            }
        }
    }

    private void runAll(Object[] systems, Hook hook, Entity self, Entity other) {
        long stay = self.instanceId();
        for (Object system : systems) {
            if (!isStill(self, stay) || isUndone(hook, self, other)) {
                return;
            }
            Probe probe = kernel.beginCall(hook.kind, system);
            try {
                switch (hook) {
                    case DESERIALIZE -> ((DeserializeSystem<Entity>) system).deserialize(self);
                    case ADD_COMPONENT -> ((AddComponentSystem<Entity>) system).componentAdded(self, other);
                    case ENABLE -> ((EnableSystem<Entity>) system).enable(self);
                    case DISABLE -> ((DisableSystem<Entity>) system).disable(self);
                    case BEFORE_DESTROY -> ((BeforeDestroySystem<Entity>) system).beforeDestroy(self);
                }
            } catch (Throwable thrown) {
                kernel.failures.report(system, self, thrown);
            } finally {
                kernel.endCall(probe);
            }
        }
    }

    /** Whether an earlier system has taken back the change that the rest were to hear of. */
    private static boolean isUndone(Hook hook, Entity self, Entity other) {
        return switch (hook) {
            case ADD_COMPONENT -> self.getComponent(other.getClass()) != other;
            case ENABLE -> !self.isEnabled();
            case DISABLE -> self.isEnabled();
            case DESERIALIZE, BEFORE_DESTROY -> false;
        };
    }

    private static boolean isStill(Entity entity, long stay) {
        return entity.instanceId() == stay && !entity.isDisposed();
    }

    private static Stream<Declaration> inRole(List<Declaration> serving, Class<?> role) {
        return serving.stream().filter(declared -> declared.role() == role);
    }

    private IllegalArgumentException noAwake(List<@Nullable Object> arguments) {
        String given = arguments.stream()
                .map(argument -> argument == null ? "null" : argument.getClass().getSimpleName())
                .collect(Collectors.joining(", ", "(", ")"));
        String known = Arrays.stream(awakesByCount)
                .flatMap(Arrays::stream)
                .map(Awake::toString)
                .collect(Collectors.joining(", "));
        return new IllegalArgumentException("No Awake of " + entityClass.getName() + " takes " + given + ". "
                + (known.isEmpty()
                        ? "It has none, and arguments never go to a constructor: write one, give it @ObjectSystem, and check that its package is scanned."
                        : "Pass what one of these takes: " + known + "."));
    }
}
