package et.demo.battle;

import static java.nio.charset.StandardCharsets.UTF_8;

import et.rule.Condition;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The knight's passive skills, as a designer wrote them. Every mistake in them is found before the fight. */
record SkillTable(List<Passive> passives) {
    private static final List<String> COLUMNS = List.of("event", "skill", "condition", "effect");
    private static final int MAX_BYTES = 1 << 20;
    private static final Pattern SKILL_ID = Pattern.compile("(\\d{1,9})(?:[.,]0{1,2})?");
    private static final Pattern EFFECT = Pattern.compile("(\\p{L}+)\\s*(\\d{1,6})");

    static SkillTable builtIn() throws IOException {
        try (InputStream in = Objects.requireNonNull(SkillTable.class.getResourceAsStream("skills.csv"))) {
            return parse("skills.csv", new String(in.readAllBytes(), UTF_8));
        }
    }

    static SkillTable read(Path file) throws IOException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file) || Files.size(file) > MAX_BYTES) {
            throw new IllegalArgumentException(file + " is not a readable file of at most 1 MB. Check the path.");
        }
        try {
            return parse(file.toString(), Files.readString(file));
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(file + " is not UTF-8 text. Save it as \"CSV UTF-8\".", e);
        }
    }

    private static SkillTable parse(String source, String text) {
        try {
            return new SkillTable(
                    Sheet.read(text, COLUMNS).stream().map(SkillTable::passive).toList());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(source + ": " + e.getMessage(), e);
        }
    }

    private static Passive passive(Sheet.Row row) {
        List<String> cells = row.cells();
        try {
            EventType event = constant(EventType.class, cells.get(0), "event");
            int skillId = cells.get(1).isEmpty()
                    ? 0
                    : Integer.parseInt(match(SKILL_ID, cells.get(1), "a skill id, such as 101, or empty for any")
                            .group(1));
            Condition condition = condition(cells.get(2));
            Matcher effect = match(EFFECT, cells.get(3), "an effect with an amount, such as heal 10");
            return new Passive(
                    event,
                    skillId,
                    condition,
                    constant(Passive.Effect.class, effect.group(1), "effect"),
                    Integer.parseInt(effect.group(2)));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("line " + row.line() + ": " + e.getMessage(), e);
        }
    }

    private static Condition condition(String text) {
        if (text.isEmpty()) {
            return (context, event) -> true;
        }
        return Condition.parse(text, Facts.DAMAGE, Facts.SKILL, Facts.CRITICAL, Facts.HP, Facts.POWER);
    }

    private static Matcher match(Pattern pattern, String cell, String expected) {
        Matcher matcher = pattern.matcher(narrow(cell));
        if (!matcher.matches()) {
            throw new IllegalArgumentException("\"" + cell + "\" is not " + expected + ".");
        }
        return matcher;
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String cell, String column) {
        E[] constants = type.getEnumConstants();
        return Arrays.stream(constants)
                .filter(constant -> constant.name().equalsIgnoreCase(narrow(cell)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no " + column + " \"" + cell
                        + "\". Use one of " + Arrays.toString(constants).toLowerCase(Locale.ROOT) + "."));
    }

    /** Makes full-width letters, digits and spaces plain. */
    private static String narrow(String cell) {
        return Normalizer.normalize(cell, Normalizer.Form.NFKC);
    }
}
