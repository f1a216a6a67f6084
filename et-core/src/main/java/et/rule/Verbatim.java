package et.rule;

/** A parsed condition that prints as it was typed, because its tidy form would be too long to parse back. */
record Verbatim(Condition condition, String text) implements Condition {
    @Override
    public boolean test(Blackboard context, Blackboard event) {
        return condition.test(context, event);
    }

    @Override
    public String toString() {
        return text;
    }
}
