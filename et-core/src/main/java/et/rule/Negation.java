package et.rule;

/** The opposite of a condition. */
record Negation(Condition operand) implements Condition {
    @Override
    public boolean test(Blackboard context, Blackboard event) {
        return !operand.test(context, event);
    }

    @Override
    public Condition negate() {
        return operand;
    }

    @Override
    public String toString() {
        return "not (" + operand + ")";
    }
}
