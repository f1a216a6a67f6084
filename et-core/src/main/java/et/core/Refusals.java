package et.core;

import et.core.internal.Names;

/** Says why an entity cannot take a call. */
final class Refusals {
    private Refusals() {}

    static IllegalStateException disposed(Entity entity, String call) {
        boolean closed = entity.type != null && entity.type.kernel.isClosed();
        return new IllegalStateException(
                call + " was refused: " + Names.describe(entity) + " is disposed, and stays so. "
                        + (closed ? "Its world has closed; start a new one." : "Check isDisposed() first."));
    }

    static IllegalStateException detached(Entity entity, String call) {
        return new IllegalStateException(
                call + " needs a world, but this " + entity.getClass().getName()
                        + " is detached. Add it to a live entity first; until then it can only take instances.");
    }
}
