package et.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/**
 * Runs the benchmarks, prints the table of ratios and draws its chart. Progress goes to standard error. The exit
 * status is 1 if a benchmark failed its check, and 2 for bad arguments; a missed target shows only in the table.
 */
public final class Benchmarks {
    static final Path RESULTS = Path.of("target", "bench");
    static final Path LOGS = RESULTS.resolve("logs");

    private final Settings settings;
    private boolean failed;

    private Benchmarks(Settings settings) {
        this.settings = settings;
    }

    /** {@code --help} lists the arguments. */
    public static void main(String[] args) throws IOException, InterruptedException {
        List<String> arguments = List.of(args);
        if (arguments.indexOf("--jmh") == 0) {
            Generated.compile();
            org.openjdk.jmh.Main.main(Arrays.copyOfRange(args, 1, args.length));
        } else if (arguments.contains("--help")) {
            System.out.print(Settings.USAGE);
        } else {
            System.exit(run(arguments));
        }
    }

    private static int run(List<String> arguments) throws IOException, InterruptedException {
        Settings settings;
        try {
            settings = new Settings(arguments);
        } catch (IllegalArgumentException e) {
            System.err.print(e.getMessage() + "\n" + Settings.USAGE);
            return 2;
        }
        var benchmarks = new Benchmarks(settings);
        benchmarks.report();
        return benchmarks.failed ? 1 : 0;
    }

    private void report() throws IOException, InterruptedException {
        Files.createDirectories(LOGS);
        if (!settings.saved) {
            Generated.compile();
        }
        List<Row> rows = new ArrayList<>();
        Map<String, Reading> readings = new HashMap<>();
        for (String group : settings.groups) {
            List<Row> own = Plan.groups().get(group);
            rows.addAll(own);
            readings.putAll(settings.saved ? load(group) : measure(group, own));
        }
        if (settings.smoke) {
            System.out.println(readings.size() + " benchmarks ran and passed their checks.");
            return;
        }
        // As bytes, because System.out would turn the table's symbols into question marks in an ASCII locale.
        byte[] table = Table.of(rows, readings).getBytes(StandardCharsets.UTF_8);
        System.out.write(table);
        System.out.println("\nRatio is the other's cost divided by ET's: above 1, ET is ahead.");
        Files.write(RESULTS.resolve("ratios.md"), table);
        Files.createDirectories(settings.chart.toAbsolutePath().getParent());
        Files.writeString(settings.chart, Chart.of(rows, readings));
    }

    private static Map<String, Reading> load(String group) throws IOException {
        if (!Files.exists(file(group))) {
            System.err.println("The group " + group + " has no saved results.");
            return Map.of();
        }
        return Reading.load(file(group));
    }

    private Map<String, Reading> measure(String group, List<Row> rows) throws IOException, InterruptedException {
        List<Job> targets = rows.stream().flatMap(Row::targetJobs).toList();
        Stream<Job> others =
                settings.targetsOnly ? Stream.empty() : rows.stream().flatMap(Row::jobs);
        Queue<Job> waiting = new ArrayDeque<>(
                Stream.concat(targets.stream(), others).distinct().toList());
        Map<String, Reading> readings = new LinkedHashMap<>();
        Map<Job, Integer> turns = new HashMap<>();
        // The jobs take turns, a JVM each, so that a machine whose speed drifts favours no side of a ratio.
        while (!waiting.isEmpty()) {
            Job job = waiting.remove();
            Effort effort = settings.effort(targets.contains(job));
            try {
                readings.merge(job.key(), measureOnce(job, effort), Reading::plus);
                int jvms = job instanceof Job.Fresh fresh && !settings.smoke ? fresh.jvms() : effort.forks();
                if (turns.merge(job, 1, Integer::sum) < jvms) {
                    waiting.add(job);
                }
            } catch (RunnerException | IOException e) {
                failed = true;
                readings.remove(job.key());
                System.err.println(job.key() + " failed:");
                e.printStackTrace();
            }
        }
        if (!settings.smoke && !readings.isEmpty()) {
            Reading.save(readings, file(group));
        }
        return readings;
    }

    private static Reading measureOnce(Job job, Effort effort)
            throws RunnerException, IOException, InterruptedException {
        long start = System.nanoTime();
        Reading reading = job instanceof Job.Fresh fresh ? Meter.measure(fresh) : Meter.measure((Job.Jmh) job, effort);
        double seconds = (System.nanoTime() - start) / 1e9;
        System.err.printf(Locale.ROOT, "%s: %.2f %s (took %.1f s)%n", job.key(), reading.mean(), job.unit(), seconds);
        return reading;
    }

    private static Path file(String group) {
        return RESULTS.resolve(group + ".tsv");
    }
}
