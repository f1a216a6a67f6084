package et.rule;

import java.math.BigDecimal;

/** Compares and prints longs and doubles without losing a digit. */
final class Numbers {
    private static final double BEYOND_LONGS = 0x1p63;

    private Numbers() {}

    /** Unlike {@link Double#compare}, takes the two zeros as equal. Neither may be NaN. */
    static int orderOfDoubles(double left, double right) {
        if (left == right) {
            return 0;
        }
        return left < right ? -1 : 1;
    }

    /** Exact even past 2^53, where neighbouring longs round to one double. The double may not be NaN. */
    static int orderOfMixed(long left, double right) {
        int rounded = orderOfDoubles((double) left, right);
        if (rounded != 0) {
            return rounded; // Rounding can merge two numbers, but never swaps them.
        }
        return right == BEYOND_LONGS ? -1 : Long.compare(left, (long) right);
    }

    /** Whether some long has exactly this value. */
    static boolean isLong(double value) {
        return value < BEYOND_LONGS && (double) (long) value == value;
    }

    /** Digits without an exponent, which the parser reads back as the same number. */
    static String print(double value) {
        if (Double.isNaN(value)) {
            return "NaN";
        }
        if (Double.isInfinite(value)) {
            return value > 0 ? "∞" : "-∞";
        }
        if (value == Math.rint(value)) {
            // Every digit: the shortest form of a large double would be read as a different long.
            return new BigDecimal(value).toPlainString() + ".0";
        }
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
