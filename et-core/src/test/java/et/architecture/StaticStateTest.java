package et.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;

/** Any number of worlds share a JVM, so all that a static field leads to must be constant. */
@Tag("slow")
class StaticStateTest {
    private static final List<Class<?>> CONSTANTS = List.of(
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            Class.class,
            Duration.class,
            Instant.class,
            Pattern.class,
            Logger.class,
            MethodHandle.class,
            VarHandle.class);

    /** A table of coefficients, filled once. Java has no constant array to say so. */
    private static final String FILTER_TABLE = "et.sound.Resampler.KERNEL";

    /** Each copy of this class belongs to one world, and the original is never initialised. */
    private static final String TEMPLATE = "et.event.FanoutTemplate";

    private final List<JavaField> statics = Product.CLASSES.stream()
            .map(JavaClass::getFields)
            .flatMap(Set::stream)
            .filter(field -> field.getModifiers().contains(JavaModifier.STATIC))
            .filter(field -> !field.getName().startsWith("$"))
            .toList();

    @Test
    void everyStaticFieldIsFinal() {
        assertThat(statics).isNotEmpty().allMatch(field -> field.getModifiers().contains(JavaModifier.FINAL));
    }

    @Test
    void theIdCounterIsTheOnlyStaticThatChanges() {
        assertThat(statics)
                .filteredOn(field -> !field.getOwner().getName().equals(TEMPLATE))
                .filteredOn(field -> !field.getRawType().isPrimitive() && !isConstant(read(field.reflect(), null)))
                .map(JavaField::getFullName)
                .containsExactlyInAnyOrder("et.core.Ids.COUNTER", FILTER_TABLE);
    }

    private static boolean isConstant(Object value) {
        if (value == null || CONSTANTS.stream().anyMatch(type -> type.isInstance(value))) {
            return true;
        }
        Class<?> type = value.getClass();
        if (type.isArray()) {
            return Array.getLength(value) == 0;
        }
        if (type.getName().startsWith("java.util.ImmutableCollections")) {
            return (value instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) value)
                    .stream().allMatch(StaticStateTest::isConstant);
        }
        if (type.getName().startsWith("et.")) {
            return Stream.<Class<?>>iterate(type, at -> at.getName().startsWith("et."), Class::getSuperclass)
                    .flatMap(at -> Arrays.stream(at.getDeclaredFields()))
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .allMatch(field -> Modifier.isFinal(field.getModifiers()) && isConstant(read(field, value)));
        }
        if (value instanceof Map.Entry<?, ?> entry) {
            return isConstant(entry.getKey()) && isConstant(entry.getValue());
        }
        return type == Object.class || value instanceof Enum || value instanceof Comparator;
    }

    private static Object read(Field field, Object owner) {
        try {
            field.setAccessible(true);
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }
}
