package et.reactive;

import et.core.Entity;
import et.core.World;

/** The entities and components that the tests of reactions share. */
final class Parts {
    private Parts() {}

    static final class Unit extends Entity {}

    static class A extends Entity {}

    static final class SubA extends A {}

    static final class B extends Entity {}

    static final class C extends Entity {}

    @SafeVarargs
    static Unit unit(World world, Class<? extends Entity>... components) {
        Unit unit = world.root().addChild(Unit.class);
        for (Class<? extends Entity> component : components) {
            unit.addComponent(component);
        }
        return unit;
    }
}
