package et.inspect;

import et.core.Entity;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds the state that an object's own classes declare. Nothing is cached, so no class loader is held. */
final class Fields {
    private Fields() {}

    /** The instance fields, a superclass's first, without those of the JDK and of {@link Entity}. */
    static List<Field> of(Class<?> type) {
        var fields = new ArrayList<Field>();
        for (Class<?> c = type; c != null && c != Entity.class && !isJdk(c); c = c.getSuperclass()) {
            fields.addAll(0, Arrays.asList(c.getDeclaredFields()));
        }
        fields.removeIf(field -> field.isSynthetic() || Modifier.isStatic(field.getModifiers()));
        return fields;
    }

    static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }
}
