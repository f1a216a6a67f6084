package et.rule;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code in} or {@code not in}. Both are comparisons, so both are false for a missing key, as {@code !=} is. */
final class Membership implements Condition {
    private final Value value;
    private final boolean wanted;
    private final long[] longs;
    private final double[] fractions;

    /** The fractions are the members that no long equals. */
    Membership(Value value, boolean wanted, long[] longs, double[] fractions) {
        this.value = value;
        this.wanted = wanted;
        this.longs = Arrays.stream(longs).sorted().toArray();
        this.fractions = Arrays.stream(fractions).sorted().toArray();
    }

    @Override
    public boolean test(Blackboard context, Blackboard event) {
        long bits = value.read(context, event);
        return value.isNumber(bits, context, event) && contains(bits) == wanted;
    }

    private boolean contains(long bits) {
        if (value.isWhole()) {
            return Arrays.binarySearch(longs, bits) >= 0;
        }
        double number = Double.longBitsToDouble(bits);
        return Numbers.isLong(number)
                ? Arrays.binarySearch(longs, (long) number) >= 0
                : Arrays.binarySearch(fractions, number) >= 0;
    }

    @Override
    public String toString() {
        if (value.isConstantNaN() || longs.length + fractions.length == 0) {
            return Comparison.NEVER;
        }
        String members = Stream.concat(
                        Arrays.stream(longs).mapToObj(Long::toString),
                        Arrays.stream(fractions).mapToObj(Numbers::print))
                .collect(Collectors.joining(", "));
        return value + (wanted ? " in (" : " not in (") + members + ")";
    }
}
