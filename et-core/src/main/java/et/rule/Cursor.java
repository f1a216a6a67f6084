package et.rule;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/** A position in a condition's text. It reads symbols, words, names and numbers, and rests at the start of the next. */
final class Cursor {
    private static final int EXCERPT_LENGTH = 24;
    private static final Pattern EXPONENT = Pattern.compile("[eE][-+]?[0-9]");

    private final String typed;
    private final String plain;
    private int position;

    Cursor(String typed) {
        this.typed = typed;
        this.plain = Spelling.plain(typed);
        moveTo(0);
    }

    int position() {
        return position;
    }

    boolean atEnd() {
        return position == plain.length();
    }

    boolean sees(String symbol) {
        return plain.startsWith(symbol, position);
    }

    boolean seesAnyOf(String characters) {
        return !atEnd() && characters.indexOf(plain.charAt(position)) >= 0;
    }

    boolean seesDigit() {
        return endOfDigits(position) > position;
    }

    boolean seesNumber() {
        return seesDigit() || seesAnyOf("-∞") || (sees(".") && endOfDigits(position + 1) > position + 1);
    }

    /** The name that stands here without quotes, or an empty string. */
    String peekName() {
        return typed.substring(position, Spelling.endOfName(plain, position));
    }

    boolean take(String symbol) {
        boolean seen = sees(symbol);
        if (seen) {
            moveTo(position + symbol.length());
        }
        return seen;
    }

    /** Takes a whole word, in any letter case. */
    boolean takeWord(String word) {
        boolean seen = plain.regionMatches(true, position, word, 0, word.length())
                && Spelling.endOfWord(plain, position) == position + word.length();
        if (seen) {
            moveTo(position + word.length());
        }
        return seen;
    }

    /** Takes a key's name, as typed. */
    String takeName() {
        if (sees("\"")) {
            return takeQuotedName();
        }
        String name = peekName();
        if (name.isEmpty()) {
            throw error("a key's name must follow the dot.");
        }
        moveTo(position + name.length());
        return name;
    }

    private String takeQuotedName() {
        // Only a straight quote closes a straight one, so that a name may hold curly ones.
        String text = typed.charAt(position) == '"' ? typed : plain;
        int close = text.indexOf('"', position + 1);
        while (close >= 0 && text.startsWith("\"\"", close)) {
            close = text.indexOf('"', close + 2);
        }
        if (close < 0) {
            throw error("this quote is never closed. Add a \" after the key's name.");
        }
        String name = typed.substring(position + 1, close).replace("\"\"", "\"");
        moveTo(close + 1);
        return name;
    }

    /** Takes a number: a {@code Long} if one has exactly its value, or else the nearest {@code Double}. */
    Number takeNumber() {
        int start = position;
        boolean negative = take("-");
        if (take("∞")) {
            return negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        int point = endOfDigits(position);
        int end = plain.startsWith(".", point) ? endOfDigits(point + 1) : point;
        if (end == position) {
            throw error("digits must follow the minus sign.");
        }
        if (end == point + 1) {
            throw errorAt(point, "digits must follow the decimal point.");
        }
        if (EXPONENT.matcher(plain).region(end, plain.length()).lookingAt()) {
            throw errorAt(end, "a number cannot have an exponent. Write out its digits.");
        }
        var number = new BigDecimal((negative ? "-" : "") + plain.substring(position, end));
        moveTo(end);
        return narrow(number, start);
    }

    private Number narrow(BigDecimal number, int start) {
        var whole = number.toBigInteger();
        if (whole.bitLength() < Long.SIZE && new BigDecimal(whole).compareTo(number) == 0) {
            return whole.longValue();
        }
        if (number.scale() == 0) {
            throw errorAt(
                    start,
                    "this whole number is out of range. Keep it between " + Long.MIN_VALUE + " and " + Long.MAX_VALUE
                            + ".");
        }
        double nearest = Double.parseDouble(number.toString());
        if (Double.isInfinite(nearest) || nearest == 0) {
            throw errorAt(start, "this decimal number is out of range. Use one that a double can hold.");
        }
        return nearest;
    }

    private int endOfDigits(int start) {
        int end = start;
        while (end < plain.length() && plain.charAt(end) >= '0' && plain.charAt(end) <= '9') {
            end++;
        }
        return end;
    }

    private void moveTo(int index) {
        position = index;
        while (sees(" ")) {
            position++;
        }
    }

    IllegalArgumentException error(String cause) {
        return errorAt(position, cause);
    }

    IllegalArgumentException errorAt(int index, String cause) {
        String place = index == typed.length() ? "where it ends" : "near " + quote(typed.substring(index));
        return refusal(typed.codePointCount(0, index) + 1, ", " + place + ": " + cause);
    }

    static IllegalArgumentException refusal(int column, String rest) {
        return new IllegalArgumentException("Cannot read the condition at column " + column + rest);
    }

    /** The start of a user's text, on one line and in quotes. */
    static String quote(String text) {
        var quoted = new StringBuilder("\"");
        text.codePoints()
                .limit(EXCERPT_LENGTH)
                .forEach(c -> quoted.appendCodePoint(Character.isISOControl(c) || Character.isWhitespace(c) ? ' ' : c));
        return quoted.append(text.codePointCount(0, text.length()) > EXCERPT_LENGTH ? "...\"" : "\"")
                .toString();
    }
}
