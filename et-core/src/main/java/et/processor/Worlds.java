package et.processor;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which packages of one compilation are scanned into different worlds. Those not listed all share one. */
final class Worlds {
    static final String OPTION = "et.worlds";

    private final List<String> patterns;

    /** Takes package names between commas; {@code game.*} stands for each package directly under {@code game}. */
    Worlds(@Nullable String option) {
        patterns = option == null ? List.of() : Arrays.asList(option.strip().split("[,\\s]+"));
    }

    /** The innermost listed package that holds this one, or the empty string. */
    String of(String packageName) {
        return patterns.stream()
                .map(pattern -> match(pattern, packageName + "."))
                .max(Comparator.comparingInt(String::length))
                .orElse("");
    }

    private static String match(String pattern, String dotted) {
        boolean eachChild = pattern.endsWith(".*");
        String prefix = eachChild ? pattern.substring(0, pattern.length() - 1) : pattern + ".";
        if (!dotted.startsWith(prefix)) {
            return "";
        }
        return eachChild ? dotted.substring(0, dotted.indexOf('.', prefix.length()) + 1) : prefix;
    }
}
