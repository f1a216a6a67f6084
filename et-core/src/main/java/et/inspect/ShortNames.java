package et.inspect;

import java.util.regex.Pattern;

/** Shortens the names of classes and handlers for display. */
final class ShortNames {
    private static final Pattern PACKAGE =
            Pattern.compile("(?<![\\p{L}\\d_$.])(?:\\p{Ll}[\\p{L}\\d_]*\\.)+(?=[\\p{Lu}\\p{Lo}])");
    private static final Pattern OUTER_CLASS = Pattern.compile("(?<![\\p{L}\\d_])[\\p{L}\\d_]+\\$(?=[\\p{Lu}\\p{Lo}])");

    private ShortNames() {}

    /** Drops packages and outer classes: {@code game.Combat$Hit} becomes {@code Hit}. */
    static String brief(String name) {
        return OUTER_CLASS.matcher(PACKAGE.matcher(name).replaceAll("")).replaceAll("");
    }
}
