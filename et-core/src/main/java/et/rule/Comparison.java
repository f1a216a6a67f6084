package et.rule;

/** Two values and the relation that must hold between them. */
record Comparison(Value left, RelationOp op, Value right) implements Condition {
    /** Stands in print for what is always false and has no spelling of its own: a NaN, an empty list. */
    static final String NEVER = "0 != 0";

    @Override
    public boolean test(Blackboard context, Blackboard event) {
        long leftBits = left.read(context, event);
        long rightBits = right.read(context, event);
        return left.isNumber(leftBits, context, event)
                && right.isNumber(rightBits, context, event)
                && op.holds(order(leftBits, rightBits));
    }

    private int order(long leftBits, long rightBits) {
        if (left.isWhole()) {
            return right.isWhole()
                    ? Long.compare(leftBits, rightBits)
                    : Numbers.orderOfMixed(leftBits, Double.longBitsToDouble(rightBits));
        }
        return right.isWhole()
                ? -Numbers.orderOfMixed(rightBits, Double.longBitsToDouble(leftBits))
                : Numbers.orderOfDoubles(Double.longBitsToDouble(leftBits), Double.longBitsToDouble(rightBits));
    }

    @Override
    public String toString() {
        return left.isConstantNaN() || right.isConstantNaN() ? NEVER : left + " " + op.symbol() + " " + right;
    }
}
