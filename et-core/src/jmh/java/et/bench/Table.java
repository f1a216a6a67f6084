package et.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The readings as a Markdown table, with a line for each comparison. What was not measured is left out. */
final class Table {
    private Table() {}

    static String of(List<Row> rows, Map<String, Reading> readings) {
        var table = new StringBuilder(
                        "| Work | ET | Allocates | Beside | Its cost | Allocates | Ratio | Must | Aim |\n")
                .append("|---|--:|--:|---|--:|--:|--:|---|---|\n");
        for (Row row : rows) {
            Reading own = readings.get(row.job.key());
            if (own != null) {
                append(table, row, own, readings);
            }
        }
        return table.toString();
    }

    private static void append(StringBuilder table, Row row, Reading own, Map<String, Reading> readings) {
        List<List<String>> lines = new ArrayList<>();
        if (!Double.isNaN(row.mustAtMost)) {
            lines.add(List.of("", "", "", "", atMost(row.mustAtMost, own, row), atMost(row.aimAtMost, own, row)));
        }
        for (Row.Rival rival : row.rivals) {
            Reading other = readings.get(rival.job().key());
            if (other != null) {
                double ratio = other.mean() / own.mean();
                double error = ratio * Math.hypot(own.error() / own.mean(), other.error() / other.mean());
                lines.add(List.of(
                        rival.name(),
                        cost(other, rival.job()),
                        allocated(other),
                        withError(ratio, error),
                        atLeast(rival.must(), ratio),
                        atLeast(rival.aim(), ratio)));
            }
        }
        if (!Double.isNaN(row.allocationLimit)) {
            lines.add(List.of("", "", "", "", verdict("0 B", own.allocated() < row.allocationLimit), ""));
        }
        String start = String.join(" | ", row.work, cost(own, row.job), allocated(own));
        for (List<String> line : lines) {
            table.append(("| " + start + " | " + String.join(" | ", line) + " |\n").replaceAll(" +", " "));
            start = "| |";
        }
    }

    private static String cost(Reading reading, Job job) {
        return withError(reading.mean(), reading.error()) + " " + job.unit();
    }

    private static String allocated(Reading reading) {
        return Double.isNaN(reading.allocated()) ? "" : String.format(Locale.ROOT, "%.0f B", reading.allocated());
    }

    private static String atLeast(double target, double ratio) {
        return Double.isNaN(target) ? "" : verdict("≥ " + target(target), ratio >= target);
    }

    private static String atMost(double limit, Reading reading, Row row) {
        return verdict("≤ " + target(limit) + " " + row.job.unit(), reading.mean() <= limit);
    }

    private static String verdict(String target, boolean met) {
        return target + (met ? ": met" : ": **missed**");
    }

    private static String target(double value) {
        return String.format(Locale.ROOT, "%.2f", value).replaceAll("\\.?0+$", "");
    }

    private static String withError(double value, double error) {
        return Double.isNaN(error) ? like(value, value) : like(value, value) + " ± " + like(value, error);
    }

    /** Formats a number with the decimals that suit the size of {@code model}. */
    static String like(double model, double number) {
        return String.format(Locale.ROOT, model >= 100 ? "%,.0f" : model >= 3 ? "%.1f" : "%.2f", number);
    }
}
