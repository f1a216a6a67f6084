package et.core.internal;

import et.core.Entity;

/**
 * Tells groups about changes to entities. A world has none until its first group is made.
 *
 * <p>Only {@link #announce} runs the user's code, so every group is up to date before any listener looks.
 */
public interface GroupPort {
    /** The component has begun or ceased to count for this owner. */
    void componentChanged(Entity owner, Entity component);

    /** The entity has come with all its components, or is going with them. */
    void presenceChanged(Entity entity, boolean present);

    void marked(Entity owner, Entity component);

    void announce();
}
