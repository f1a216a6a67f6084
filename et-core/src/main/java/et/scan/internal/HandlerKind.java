package et.scan.internal;

/** The annotations that make a class a handler, by name, since they live on higher floors. */
public enum HandlerKind {
    EVENT("et.event.Event", "an AEvent or AAsyncEvent"),
    INVOKE("et.event.Invoke", "an AInvokeHandler, AInvokeFunction or ATimer"),
    OBJECT_SYSTEM("et.system.ObjectSystem", "an object system, such as an AwakeSystem or UpdateSystem"),
    WORLD_SYSTEM("et.system.WorldSystem", "an InitializeSystem, ExecuteSystem, CleanupSystem or TearDownSystem");

    private final String annotationName;
    private final String expected;

    HandlerKind(String annotationName, String expected) {
        this.annotationName = annotationName;
        this.expected = expected;
    }

    public String annotationName() {
        return annotationName;
    }

    public String simpleName() {
        return annotationName.substring(annotationName.lastIndexOf('.') + 1);
    }

    /** What a class with this annotation has to be. */
    public String expected() {
        return expected;
    }
}
