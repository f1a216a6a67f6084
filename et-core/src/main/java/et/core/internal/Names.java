package et.core.internal;

import et.core.Entity;

/** Names callbacks and objects in messages, without running any of the user's code. */
public final class Names {
    private Names() {}

    /** A string stands for itself, a class or an object for its class, and a lambda for the class that holds it. */
    public static String of(Object callback) {
        if (callback instanceof String name) {
            return name;
        }
        String name = (callback instanceof Class<?> type ? type : callback.getClass()).getName();
        int lambda = name.indexOf("$$Lambda");
        return lambda < 0 ? name : name.substring(0, lambda) + "::lambda";
    }

    public static String describe(Object subject) {
        String name = of(subject.getClass());
        return subject instanceof Entity entity ? name + "#" + entity.id() : name;
    }
}
