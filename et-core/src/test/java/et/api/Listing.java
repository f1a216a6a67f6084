package et.api;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An API as text: a paragraph for each type, with its declaration on the first line and its members indented. */
record Listing(Map<String, List<String>> linesByType) {
    private static final String INDENT = "    ";
    private static final Pattern DECLARED_NAME = Pattern.compile("(?:class|interface|enum|record) ([\\w.]+)");

    /** Lists what code in another package can see of these classes. */
    static Listing of(Collection<Class<?>> classes) {
        var linesByType = new LinkedHashMap<String, List<String>>();
        classes.stream()
                .filter(Signatures::isVisible)
                .sorted(Comparator.<Class<?>, String>comparing(Class::getPackageName)
                        .thenComparing(Class::getName))
                .forEach(type -> {
                    var signatures = new Signatures(type);
                    var lines = new ArrayList<>(List.of(signatures.declaration()));
                    lines.addAll(signatures.members());
                    linesByType.put(type.getCanonicalName(), lines);
                });
        return new Listing(linesByType);
    }

    static Listing parse(String text) {
        var linesByType = new LinkedHashMap<String, List<String>>();
        for (String paragraph : text.replace("\r\n", "\n").split("\n\n")) {
            DECLARED_NAME
                    .matcher(paragraph)
                    .results()
                    .findFirst()
                    .ifPresent(name -> linesByType.put(
                            name.group(1), paragraph.lines().map(String::strip).toList()));
        }
        return new Listing(linesByType);
    }

    /** Empty if there are none. */
    String changesSince(Listing old) {
        return section("Removed or changed, which breaks programs that use it:", old.linesNotIn(this))
                + section("Added, which every later release has to keep:", linesNotIn(old));
    }

    @Override
    public String toString() {
        return linesByType.values().stream()
                .map(lines -> String.join("\n" + INDENT, lines) + "\n")
                .collect(Collectors.joining("\n"));
    }

    private List<String> linesNotIn(Listing other) {
        var missing = new ArrayList<String>();
        linesByType.forEach((type, lines) -> lines.stream()
                .filter(line -> !other.linesByType.getOrDefault(type, List.of()).contains(line))
                .forEach(line -> missing.add(INDENT + type + ": " + line)));
        return missing;
    }

    private static String section(String title, List<String> lines) {
        return lines.isEmpty() ? "" : title + "\n" + String.join("\n", lines) + "\n";
    }
}
