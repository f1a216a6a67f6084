package et.sound;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The module's own argument checks, since it uses nothing but the exported API. */
final class Arguments {
    private static final Duration LONGEST = Duration.ofDays(1);

    private Arguments() {}

    static <T> T notNull(@Nullable T value, String name) {
        if (value == null) {
            throw new IllegalArgumentException(name + " is null. Pass a value.");
        }
        return value;
    }

    static String notBlank(@Nullable String value, String name) {
        String text = notNull(value, name);
        if (text.isBlank()) {
            throw new IllegalArgumentException(name + " is blank. Pass a name.");
        }
        return text;
    }

    static long between(long least, long most, long value, String name) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(name + " is " + value + ". Pass " + least + " to " + most + ".");
        }
        return value;
    }

    static double within(double least, double most, double value, String name) {
        if (Double.isNaN(value) || value < least || value > most) {
            throw new IllegalArgumentException(name + " is " + value + ". Pass " + least + " to " + most + ".");
        }
        return value;
    }

    static Duration upToADay(@Nullable Duration value, String name) {
        Duration duration = notNull(value, name);
        if (duration.isNegative() || duration.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(name + " is " + duration + ". Pass zero to 24 hours.");
        }
        return duration;
    }
}
