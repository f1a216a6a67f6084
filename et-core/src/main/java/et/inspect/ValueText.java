package et.inspect;

import et.core.Entity;
import et.core.World;
import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shows any value as a short text, in bounded time. */
final class ValueText {
    /*
     * A user's toString may throw, loop or build a gigabyte, and a thread cannot be called back from it.
     * So it is never called: the JDK's value types print themselves, the JDK's containers are walked a
     * few elements deep, and everything else is read field by field. Each step writes at least one
     * character, so the limit on length also limits the work.
     */

    private static final int MAX_LENGTH = 500;
    private static final int MAX_ELEMENTS = 20;
    private static final int MAX_DEPTH = 4;
    private static final int MAX_BITS = 1024;

    private static final List<Class<?>> PRINT_THEMSELVES = List.of(
            Number.class,
            Boolean.class,
            AtomicBoolean.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class,
            UUID.class,
            Class.class,
            Date.class,
            Locale.class,
            URI.class,
            File.class,
            Path.class,
            InetSocketAddress.class);

    // Other containers may count by walking every element.
    private static final List<Class<?>> KNOW_THEIR_SIZE = List.of(
            List.class,
            HashSet.class,
            ArrayDeque.class,
            PriorityQueue.class,
            HashMap.class,
            TreeMap.class,
            ConcurrentHashMap.class);

    private final StringBuilder out = new StringBuilder();
    private final List<Object> enclosing = new ArrayList<>();

    private ValueText() {}

    static String of(@Nullable Object value) {
        var text = new ValueText();
        text.write(value);
        return cut(text.out, MAX_LENGTH);
    }

    /** The start of a text, with an ellipsis if there was more. */
    static String cut(CharSequence text, int length) {
        if (text.length() <= length) {
            return text.toString();
        }
        return text.subSequence(0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length) + "…";
    }

    private void write(@Nullable Object value) {
        int depth = enclosing.size();
        try {
            if (value == null) {
                out.append("null");
            } else if (!writePlain(value)) {
                writeNested(value);
            }
        } catch (Throwable e) {
            out.append("(unreadable: ").append(nameOf(e.getClass())).append(')');
        } finally {
            enclosing.subList(depth, enclosing.size()).clear();
        }
    }

    private boolean writePlain(Object value) {
        if (value instanceof Entity entity) {
            out.append(nameOf(value.getClass())).append(" #").append(entity.id());
            out.append(entity.isDisposed() ? " (disposed)" : "");
        } else if (value instanceof Enum<?> constant) {
            out.append(constant.name());
        } else if (value instanceof World) {
            out.append("World");
        } else if (!Fields.isJdk(value.getClass())) {
            return false;
        } else if (value instanceof CharSequence text) {
            out.append('"').append(cut(text, MAX_LENGTH)).append('"');
        } else if (value instanceof Character c) {
            out.append('\'').append(c).append('\'');
        } else if (bitsOf(value) > MAX_BITS) {
            out.append(nameOf(value.getClass()))
                    .append(" of ")
                    .append(bitsOf(value))
                    .append(" bits");
        } else if (value instanceof BitSet || isTime(value) || isAny(PRINT_THEMSELVES, value)) {
            out.append(cut(value.toString(), MAX_LENGTH));
        } else {
            return false;
        }
        return true;
    }

    private void writeNested(Object value) throws ReflectiveOperationException {
        if (enclosing.stream().anyMatch(outer -> outer == value)) {
            out.append("(cycle)");
            return;
        }
        if (enclosing.size() == MAX_DEPTH) {
            out.append(nameOf(value.getClass())).append('…');
            return;
        }
        enclosing.add(value);
        if (value.getClass().isArray()) {
            int length = Array.getLength(value);
            writeAll("[]", IntStream.range(0, length).iterator(), length, i -> write(Array.get(value, i)));
        } else if (value instanceof Collection<?> all && runsJdkCode(all, "iterator")) {
            writeAll("[]", all.iterator(), knowsItsSize(all) ? all.size() : -1, this::write);
        } else if (value instanceof Map<?, ?> map && runsJdkCode(map, "entrySet")) {
            writeAll("{}", map.entrySet().iterator(), knowsItsSize(map) ? map.size() : -1, this::writeEntry);
        } else if (value instanceof Optional<?> optional) {
            out.append("Optional");
            writeAll("[]", optional.stream().iterator(), -1, this::write);
        } else if (value instanceof AtomicReference<?> reference) {
            write(reference.get());
        } else {
            writeFields(value);
        }
    }

    private void writeEntry(Map.Entry<?, ?> entry) {
        write(entry.getKey());
        out.append('=');
        write(entry.getValue());
    }

    private void writeFields(Object value) {
        List<Field> fields = Fields.of(value.getClass());
        out.append(nameOf(value.getClass()));
        if (!fields.isEmpty()) {
            writeAll("{}", fields.iterator(), -1, field -> {
                out.append(field.getName()).append('=');
                try {
                    field.trySetAccessible();
                    write(field.get(value));
                } catch (IllegalAccessException e) {
                    out.append("(not open)");
                }
            });
        }
    }

    private <T> void writeAll(String brackets, Iterator<T> elements, int size, Consumer<T> writer) {
        out.append(brackets.charAt(0));
        for (int written = 0; out.length() <= MAX_LENGTH && elements.hasNext(); written++) {
            out.append(written == 0 ? "" : ", ");
            if (written == MAX_ELEMENTS) {
                out.append(size < 0 ? "…" : "… " + (size - written) + " more");
                break;
            }
            writer.accept(elements.next());
        }
        out.append(brackets.charAt(1));
    }

    /** An abstract class of the JDK would only call back into the user's subclass. */
    private static boolean runsJdkCode(Object container, String method) throws NoSuchMethodException {
        if (Fields.isJdk(container.getClass())) {
            return true;
        }
        Class<?> owner = container.getClass().getMethod(method).getDeclaringClass();
        return Fields.isJdk(owner) && !Modifier.isAbstract(owner.getModifiers());
    }

    private static boolean knowsItsSize(Object container) throws NoSuchMethodException {
        return isAny(KNOW_THEIR_SIZE, container) && runsJdkCode(container, "size");
    }

    private static boolean isAny(List<Class<?>> types, Object value) {
        return types.stream().anyMatch(type -> type.isInstance(value));
    }

    private static boolean isTime(Object value) {
        return value.getClass().getName().startsWith("java.time.");
    }

    private static int bitsOf(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.unscaledValue().bitLength();
        }
        if (value instanceof BigInteger integer) {
            return integer.bitLength();
        }
        return value instanceof BitSet bits ? bits.length() : 0;
    }

    private static String nameOf(Class<?> type) {
        return ShortNames.brief(type.getTypeName());
    }
}
