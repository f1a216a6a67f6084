package et.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Turns a designer's text into a condition, or says where and why it cannot. */
final class ConditionParser {
    /*
     * Recursive descent, one method for each rule:
     *
     *   any        = all { ("or" | "||") all }
     *   all        = operand { ("and" | "&&") operand }
     *   operand    = ("not" | "!") operand | "(" any ")" | comparison
     *   comparison = value relation value | value ["not"] "in" "(" number { "," number } ")"
     *   value      = number | ("event" | "context") "." name
     *
     * There is no separate pass for tokens, because what a word is depends on where it stands:
     * after a dot, "in" is a key's name.
     */
    private static final int MAX_LENGTH = 10_000;
    private static final int MAX_DEPTH = 64;

    /** Each symbol comes before those that it starts with. */
    private static final List<Map.Entry<String, RelationOp>> RELATIONS = List.of(
            Map.entry("==", RelationOp.EQ),
            Map.entry("!=", RelationOp.NE),
            Map.entry("<>", RelationOp.NE),
            Map.entry("<=", RelationOp.LE),
            Map.entry(">=", RelationOp.GE),
            Map.entry("=", RelationOp.EQ),
            Map.entry("<", RelationOp.LT),
            Map.entry(">", RelationOp.GT),
            Map.entry("≠", RelationOp.NE),
            Map.entry("≤", RelationOp.LE),
            Map.entry("≥", RelationOp.GE));

    private static final String RELATION_STARTS = "=<>≠≤≥";
    private static final String USE_A_RELATION = "Use one of == != < <= > >=, in or not in.";

    private final Cursor cursor;
    private final KnownKeys keys;

    private ConditionParser(String text, List<Key<?>> keys) {
        this.cursor = new Cursor(text);
        this.keys = new KnownKeys(keys);
    }

    static Condition parse(String text, List<Key<?>> keys) {
        if (isTooLong(text)) {
            throw Cursor.refusal(MAX_LENGTH + 1, ": it is too long. Keep it within 10,000 characters.");
        }
        Condition condition = new ConditionParser(text, keys).wholeText();
        return isTooLong(condition.toString()) ? new Verbatim(condition, text) : condition;
    }

    private static boolean isTooLong(String text) {
        return text.length() > 2 * MAX_LENGTH || text.codePointCount(0, text.length()) > MAX_LENGTH;
    }

    private Condition wholeText() {
        if (cursor.atEnd()) {
            throw Cursor.refusal(1, ": it is empty. Write a comparison, such as event.damage > 100.");
        }
        Condition condition = any(0);
        if (!cursor.atEnd()) {
            throw cursor.error(whyNothingCanFollow());
        }
        return condition;
    }

    private Condition any(int depth) {
        var parts = new ArrayList<Condition>();
        do {
            parts.add(all(depth));
        } while (cursor.takeWord("or") || cursor.take("||"));
        return Junction.any(parts);
    }

    private Condition all(int depth) {
        var parts = new ArrayList<Condition>();
        do {
            parts.add(operand(depth));
        } while (cursor.takeWord("and") || cursor.take("&&"));
        return Junction.all(parts);
    }

    private Condition operand(int depth) {
        int start = cursor.position();
        if (cursor.takeWord("not") || (!cursor.sees("!=") && cursor.take("!"))) {
            // "not (" is one level, as it looks, and not two.
            return operand(cursor.sees("(") ? depth : deeper(depth, start)).negate();
        }
        if (!cursor.take("(")) {
            return comparison();
        }
        Condition inner = any(deeper(depth, start));
        if (!cursor.take(")")) {
            throw cursor.atEnd() ? neverClosed(start) : cursor.error(whyNothingCanFollow());
        }
        return inner;
    }

    private int deeper(int depth, int start) {
        if (depth == MAX_DEPTH) {
            throw cursor.errorAt(start, "it is nested deeper than " + MAX_DEPTH + ". Use fewer brackets and nots.");
        }
        return depth + 1;
    }

    private Condition comparison() {
        Value left = value();
        if (cursor.takeWord("in")) {
            return list(left, true);
        }
        if (cursor.takeWord("not")) {
            if (!cursor.takeWord("in")) {
                throw cursor.error("\"in\" must follow this \"not\". To say \"differs from\", use !=.");
            }
            return list(left, false);
        }
        return new Comparison(left, relation(), value());
    }

    private RelationOp relation() {
        int start = cursor.position();
        for (var relation : RELATIONS) {
            if (cursor.take(relation.getKey())) {
                if (cursor.seesAnyOf(RELATION_STARTS)) {
                    throw cursor.errorAt(start, "there is no such operator. " + USE_A_RELATION);
                }
                return relation.getValue();
            }
        }
        throw cursor.error(whyNotAfterValue("the value must be compared with something. " + USE_A_RELATION));
    }

    private Condition list(Value value, boolean wanted) {
        int open = cursor.position();
        if (!cursor.take("(")) {
            throw cursor.error("a list in round brackets must follow \"in\", such as (101, 102).");
        }
        LongStream.Builder longs = LongStream.builder();
        DoubleStream.Builder fractions = DoubleStream.builder();
        do {
            if (!cursor.seesNumber()) {
                throw cursor.error("a number is expected. A list holds numbers between commas, such as (101, 102).");
            }
            Number member = cursor.takeNumber();
            if (member instanceof Long || Numbers.isLong(member.doubleValue())) {
                longs.add(member.longValue());
            } else {
                fractions.add(member.doubleValue());
            }
        } while (cursor.take(","));
        if (!cursor.take(")")) {
            throw cursor.atEnd() ? neverClosed(open) : cursor.error("a comma or the list's \")\" is expected.");
        }
        return new Membership(
                value, wanted, longs.build().toArray(), fractions.build().toArray());
    }

    private Value value() {
        if (cursor.seesNumber()) {
            Number number = cursor.takeNumber();
            return number instanceof Long ? Value.of(number.longValue()) : Value.of(number.doubleValue());
        }
        if (cursor.takeWord("event")) {
            return Value.event(key());
        }
        if (cursor.takeWord("context")) {
            return Value.context(key());
        }
        String name = cursor.peekName();
        String advice = name.isEmpty() ? "" : " " + adviceOn(name.substring(name.indexOf('.') + 1));
        throw cursor.error("a value is expected: a number, or a key after \"event.\" or \"context.\"." + advice);
    }

    private Key<?> key() {
        if (!cursor.take(".")) {
            throw cursor.error("a dot and a key's name are expected, as in event.damage.");
        }
        int start = cursor.position();
        String name = cursor.takeName();
        List<Key<?>> named = keys.named(name);
        if (named.isEmpty()) {
            throw cursor.errorAt(start, "the key " + Cursor.quote(name) + " is unknown. " + adviceOn(name));
        }
        List<Key<?>> numbers = named.stream().filter(Key::isNumber).toList();
        if (numbers.isEmpty()) {
            throw cursor.errorAt(
                    start, "the key " + named.get(0) + " cannot be compared. Use a key of longs or doubles.");
        }
        if (numbers.size() > 1) {
            throw cursor.errorAt(start, "the name fits each of the keys " + numbers + ". Rename all but one.");
        }
        return numbers.get(0);
    }

    private String adviceOn(String unknownName) {
        return keys.nearest(unknownName)
                .map(nearest -> "The nearest known key is " + nearest + ".")
                .orElse("No key is known: pass the keys to Condition.parse.");
    }

    private IllegalArgumentException neverClosed(int open) {
        return cursor.errorAt(open, "this bracket is never closed. Add a \")\".");
    }

    private String whyNothingCanFollow() {
        if (cursor.sees(")")) {
            return "this bracket was never opened. Remove it, or add a \"(\".";
        }
        if (cursor.seesAnyOf(RELATION_STARTS) || cursor.sees("!=")) {
            return "comparisons cannot be chained. Write two, and join them with \"and\".";
        }
        if (cursor.seesAnyOf("&|")) {
            return "there is no such operator. Use && or ||.";
        }
        return whyNotAfterValue("the comparison is complete before this. Join another with \"and\" or \"or\".");
    }

    private String whyNotAfterValue(String otherwise) {
        if (cursor.sees(",")) {
            return "a comma belongs only in a list. Write a decimal comma as a point (1.5), leave out thousands"
                    + " separators (1500), and join comparisons with \"and\" or \"or\".";
        }
        if (cursor.seesAnyOf("+-*/%")) {
            return "conditions have no arithmetic or percentages. Write the plain number, such as 0.5 for a half.";
        }
        return cursor.seesDigit()
                ? "a number cannot stand here. Remove any space inside it, or add an operator."
                : otherwise;
    }
}
