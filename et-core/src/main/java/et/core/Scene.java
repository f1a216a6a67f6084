package et.core;

/** An entity in which events are published. A scene's type is its class: {@code class MapScene extends Scene {}}. */
public class Scene extends Entity {
    /** A detached scene. */
    public Scene() {}
}
