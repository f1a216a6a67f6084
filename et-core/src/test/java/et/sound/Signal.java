package et.sound;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** One rendered channel at 48 kHz, and ways to measure it. */
record Signal(double[] samples) {
    static final int RATE = 48_000;

    double millis() {
        return samples.length * 1000.0 / RATE;
    }

    Signal between(int fromMillis, int toMillis) {
        if (toMillis > millis()) {
            throw new AssertionError("The signal ends at " + millis() + " ms, before " + toMillis);
        }
        return new Signal(Arrays.copyOfRange(samples, fromMillis * RATE / 1000, toMillis * RATE / 1000));
    }

    double at(int millis) {
        return samples[millis * RATE / 1000];
    }

    double peak() {
        return Arrays.stream(samples).map(Math::abs).max().orElseThrow();
    }

    /** The largest jump between two samples, which is what a click is. */
    double steepestStep() {
        return IntStream.range(1, samples.length)
                .mapToDouble(i -> Math.abs(samples[i] - samples[i - 1]))
                .max()
                .orElseThrow();
    }

    /** From the first and last rising zero crossings. */
    double frequency() {
        double[] crossings = IntStream.range(1, samples.length)
                .filter(i -> samples[i - 1] < 0 && samples[i] >= 0)
                .mapToDouble(i -> i - samples[i] / (samples[i] - samples[i - 1]))
                .toArray();
        return (crossings.length - 1) * RATE / (crossings[crossings.length - 1] - crossings[0]);
    }

    Signal minus(DoubleUnaryOperator wave) {
        return new Signal(IntStream.range(0, samples.length)
                .mapToDouble(i -> samples[i] - wave.applyAsDouble((double) i / RATE))
                .toArray());
    }
}
