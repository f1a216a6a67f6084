package et.bench;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** The command line of {@link Benchmarks}. */
final class Settings {
    static final String USAGE = """
            Arguments: [GROUP...] [OPTION...]
              groups          %s (default: all)
              --targets       only what a target depends on
              --forks N       JVMs for each JMH benchmark
              --warmups N     warm-up iterations
              --iterations N  measured iterations
              --millis N      length of an iteration
              --smoke         only check that everything runs; the figures mean nothing and are not saved
              --saved         measure nothing, and report each group's last run
              --chart FILE    where to draw the chart (default: target/bench/ratios.svg)
              --jmh ...       hand the remaining arguments to JMH itself
            """.formatted(String.join(", ", Plan.groups().keySet()));

    final List<String> groups = new ArrayList<>();
    boolean targetsOnly;
    boolean smoke;
    boolean saved;
    Path chart = Benchmarks.RESULTS.resolve("ratios.svg");

    private final Map<String, Integer> counts = new HashMap<>();

    /** Throws {@code IllegalArgumentException} for arguments that it does not understand. */
    Settings(List<String> arguments) {
        Set<String> known = Plan.groups().keySet();
        Queue<String> rest = new ArrayDeque<>(arguments);
        while (!rest.isEmpty()) {
            String argument = rest.remove();
            switch (argument) {
                case "--targets" -> targetsOnly = true;
                case "--smoke" -> smoke = true;
                case "--saved" -> saved = true;
                case "--chart" -> chart = Path.of(value(argument, rest));
                case "--warmups" -> counts.put(argument, count(argument, rest, 0));
                case "--forks", "--iterations", "--millis" -> counts.put(argument, count(argument, rest, 1));
                default -> {
                    if (!known.contains(argument)) {
                        throw new IllegalArgumentException("\"" + argument + "\" is neither a group nor an option.");
                    }
                }
            }
        }
        known.stream().filter(arguments::contains).forEach(groups::add);
        if (groups.isEmpty()) {
            groups.addAll(known);
        }
    }

    Effort effort(boolean target) {
        // A smoke run does not fork, which saves starting and polluting dozens of JVMs.
        Effort usual = smoke ? new Effort(0, 0, 1, 10) : target ? Effort.TARGET : Effort.OTHER;
        return new Effort(
                counts.getOrDefault("--forks", usual.forks()),
                counts.getOrDefault("--warmups", usual.warmups()),
                counts.getOrDefault("--iterations", usual.iterations()),
                counts.getOrDefault("--millis", usual.millis()));
    }

    private static String value(String option, Queue<String> rest) {
        if (rest.isEmpty()) {
            throw new IllegalArgumentException(option + " needs a value.");
        }
        return rest.remove();
    }

    private static int count(String option, Queue<String> rest, int least) {
        String value = value(option, rest);
        if (!value.matches("\\d{1,9}") || Integer.parseInt(value) < least) {
            throw new IllegalArgumentException(
                    option + " needs a whole number of at least " + least + ", not \"" + value + "\".");
        }
        return Integer.parseInt(value);
    }
}
