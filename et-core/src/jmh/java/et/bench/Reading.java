package et.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.util.ListStatistics;

/** What one job measured: its samples, and the bytes allocated per item, or NaN where those were not counted. */
record Reading(List<Double> samples, double allocated) {
    double mean() {
        return statistics().getMean();
    }

    /** Half the 95% confidence interval, or NaN with fewer than three samples. */
    double error() {
        return statistics().getMeanErrorAt(0.95);
    }

    /** Joins the readings of two JVMs, keeping the worse allocation. */
    Reading plus(Reading other) {
        return new Reading(
                Stream.concat(samples.stream(), other.samples.stream()).toList(), Math.max(allocated, other.allocated));
    }

    private ListStatistics statistics() {
        return new ListStatistics(samples.stream().mapToDouble(sample -> sample).toArray());
    }

    /** Writes a line for each job: its key, the bytes allocated, and the samples. */
    static void save(Map<String, Reading> readings, Path file) throws IOException {
        List<String> lines = new ArrayList<>();
        readings.forEach((key, reading) -> lines.add(key + "\t" + reading.allocated + "\t"
                + reading.samples.stream().map(String::valueOf).collect(Collectors.joining("\t"))));
        Files.write(file, lines);
    }

    static Map<String, Reading> load(Path file) throws IOException {
        Map<String, Reading> readings = new LinkedHashMap<>();
        for (String line : Files.readAllLines(file)) {
            String[] cells = line.split("\t");
            List<Double> samples =
                    Arrays.stream(cells).skip(2).map(Double::valueOf).toList();
            readings.put(cells[0], new Reading(samples, Double.parseDouble(cells[1])));
        }
        return readings;
    }
}
