package et.rule;

/** Which characters mean what in a condition, however a keyboard or a spreadsheet has shaped them. */
final class Spelling {
    private static final char FIRST_FULL_WIDTH = '！';
    private static final char LAST_FULL_WIDTH = '～';
    private static final char BYTE_ORDER_MARK = 0xFEFF;
    private static final char NEXT_LINE = 0x0085;
    private static final char ZERO_WIDTH_SPACE = 0x200B;
    private static final char LEFT_TO_RIGHT_MARK = 0x200E;
    private static final char RIGHT_TO_LEFT_MARK = 0x200F;
    private static final char WORD_JOINER = 0x2060;

    private Spelling() {}

    /**
     * The text with each character in its plain form, at the same index.
     *
     * <p>Unicode's compatibility normalisation would shift the columns, and would guess: it makes 102 of 10².
     */
    static String plain(String typed) {
        char[] characters = typed.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            characters[i] = plainForm(characters[i]);
        }
        return new String(characters);
    }

    private static char plainForm(char typed) {
        if (typed >= FIRST_FULL_WIDTH && typed <= LAST_FULL_WIDTH) {
            return (char) (typed - FIRST_FULL_WIDTH + '!');
        }
        return switch (typed) {
            case BYTE_ORDER_MARK, NEXT_LINE, ZERO_WIDTH_SPACE, WORD_JOINER -> ' ';
            case LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK -> ' ';
            case '。' -> '.';
            case '、' -> ',';
            case '《' -> '<';
            case '》' -> '>';
            case '“', '”' -> '"';
            case '−' -> '-';
            case '≦', '⩽' -> '≤';
            case '≧', '⩾' -> '≥';
            default -> Character.isWhitespace(typed) || Character.isSpaceChar(typed) ? ' ' : typed;
        };
    }

    /** Where the run of letters, digits and underscores that starts at an index of plain text ends. */
    static int endOfWord(String plain, int start) {
        int end = start;
        while (end < plain.length() && isWordPart(plain.charAt(end))) {
            end++;
        }
        return end;
    }

    /** Where a name without quotes ends: it is words joined by dots or hyphens. */
    static int endOfName(String plain, int start) {
        int end = endOfWord(plain, start);
        while (end > start
                && (plain.startsWith(".", end) || plain.startsWith("-", end))
                && endOfWord(plain, end + 1) > end + 1) {
            end = endOfWord(plain, end + 1);
        }
        return end;
    }

    /** Beyond ASCII nearly anything is, since scripts spell words with marks, joiners and punctuation of their own. */
    private static boolean isWordPart(char plain) {
        if (plain < 0x80) {
            return Character.isLetterOrDigit(plain) || plain == '_';
        }
        return plain != '≤' && plain != '≥' && plain != '≠' && !Character.isISOControl(plain);
    }

    /** A key's name as a condition must spell it: in quotes if it would not be read whole without them. */
    static String ofName(String name) {
        boolean bare = plain(name).equals(name) && endOfName(name, 0) == name.length();
        return bare ? name : '"' + name.replace("\"", "\"\"") + '"';
    }
}
