package et.inspect;

import et.core.Entity;
import et.core.Scene;

/** An entity in a list. Ids are strings because JavaScript would round them. */
record EntityRow(
        String instanceId, String id, String type, String role, boolean enabled, int children, int components) {
    static EntityRow of(Entity entity) {
        return new EntityRow(
                Long.toString(entity.instanceId()),
                Long.toString(entity.id()),
                entity.getClass().getName(),
                roleOf(entity),
                entity.isEnabled(),
                entity.children().size(),
                entity.components().size());
    }

    private static String roleOf(Entity entity) {
        Entity parent = entity.parent();
        if (parent != null && parent.getComponent(entity.getClass()) == entity) {
            return "component";
        }
        return entity instanceof Scene ? "scene" : "child";
    }
}
