package et.rule;

/** How {@link Condition#compare} relates its left value to its right one. */
public enum RelationOp {
    /** Equal. */
    EQ("=="),
    /** Not equal. Like the others, it is false when a value is missing or NaN. */
    NE("!="),
    /** Less. */
    LT("<"),
    /** Less or equal. */
    LE("<="),
    /** Greater. */
    GT(">"),
    /** Greater or equal. */
    GE(">=");

    private final String symbol;

    RelationOp(String symbol) {
        this.symbol = symbol;
    }

    String symbol() {
        return symbol;
    }

    /** Whether the relation holds between values whose order is as {@code compareTo} would give it. */
    boolean holds(int order) {
        return switch (this) {
            case EQ -> order == 0;
            case NE -> order != 0;
            case LT -> order < 0;
            case LE -> order <= 0;
            case GT -> order > 0;
            case GE -> order >= 0;
        };
    }
}
