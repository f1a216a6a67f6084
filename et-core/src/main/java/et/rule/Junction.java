package et.rule;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/** Conditions joined by {@code and} or by {@code or}, tested from the left until one decides. */
final class Junction implements Condition {
    /*
     * A chain is one array, not a tree of pairs, so its length costs no stack. Joining copies that
     * array, which would make a chain built link by link quadratic; so a full one is no longer
     * copied but becomes one part of the next, and a million links are a thousand calls deep.
     */
    private static final int FULL = 1024;

    private final boolean any;
    private final Condition[] parts;

    private Junction(boolean any, Condition[] parts) {
        this.any = any;
        this.parts = parts;
    }

    static Condition all(List<Condition> conditions) {
        return join(false, conditions);
    }

    static Condition any(List<Condition> conditions) {
        return join(true, conditions);
    }

    private static Condition join(boolean any, List<Condition> conditions) {
        if (conditions.size() == 1) {
            return conditions.get(0);
        }
        var parts = new ArrayList<Condition>();
        for (Condition condition : conditions) {
            if (condition instanceof Junction chain && chain.any == any && chain.parts.length < FULL) {
                Collections.addAll(parts, chain.parts);
            } else {
                parts.add(condition);
            }
        }
        return new Junction(any, parts.toArray(new Condition[0]));
    }

    @Override
    public boolean test(Blackboard context, Blackboard event) {
        for (Condition part : parts) {
            if (part.test(context, event) == any) {
                return any;
            }
        }
        return !any;
    }

    @Override
    public String toString() {
        var text = new StringJoiner(any ? " or " : " and ");
        for (Condition part : parts) {
            Condition printed = part instanceof Verbatim verbatim ? verbatim.condition() : part;
            boolean bindsLooser = !any && printed instanceof Junction chain && chain.any;
            text.add(bindsLooser ? "(" + part + ")" : part.toString());
        }
        return text.toString();
    }
}
