package et.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionParseTest {
    private static final Key.OfLong DAMAGE = Key.ofLong("damage");
    private static final Key.OfLong SKILL = Key.ofLong("skill");
    private static final Key.OfDouble RATE = Key.ofDouble("rate");
    private static final Blackboard EMPTY = new Blackboard();

    private static Condition parse(String text) {
        return Condition.parse(text, DAMAGE, SKILL, RATE, Key.ofLong("𠮷"), Key.of("element", String.class));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "event.damage >= 100 AND event.skill In (101, 102)",
                "event.damage>=100&&event.skill in(101,102)",
                "event.damage>=100and(event.skill in(102,101))",
                "  Event . damage\t>=  100.00 \r\n and\n EVENT.skill in ( 101 , 102 ) \n",
                "\uFEFFevent.damage\u00A0≥\u202F100\u3000and\u200B event.skill in (101,\u2028102)",
                "event.damage ＞＝ １００ ＆＆ event.skill in （１０１，１０２）",
                "ｅｖｅｎｔ．ｄａｍａｇｅ ≧ １００．０ ＡＮＤ event.“skill” ｉｎ (101、102)",
                "event。damage 》= 100 and not not event.\"skill\" in (101, 102)"
            })
    void everyWayOfTypingAConditionReadsAlike(String text) {
        assertThat(parse(text)).hasToString("event.damage >= 100 and event.skill in (101, 102)");
    }

    @ParameterizedTest
    @CsvSource({"=, ==", "＝＝, ==", "<>, !=", "！=, !=", "≠, !=", "＜＞, !=", "≤, <=", "⩽, <=", "《, <", "＞, >"})
    void eachOperatorHasItsOtherSpellings(String typed, String meant) {
        assertThat(parse("event.damage" + typed + "-5")).hasToString("event.damage " + meant + " -5");
    }

    @ParameterizedTest
    @CsvSource({
        "- 5, -5",
        "－５, -5",
        "−0.25, -0.25",
        ".5, 0.5",
        "010, 10",
        "-9223372036854775808, -9223372036854775808",
        "9007199254740993.0, 9007199254740993"
    })
    void numbersKeepTheirValue(String typed, String meant) {
        assertThat(parse("event.rate < " + typed)).hasToString("event.rate < " + meant);
    }

    @ParameterizedTest
    @CsvSource({
        "1 = 1 or 1 = 1 and 1 = 0, true",
        "(1 = 1 ｜｜ 1 = 1) and 1 = 0, false",
        "not 1 = 0 and 1 = 0, false",
        "! (1 = 0 and 1 = 0), true",
        "NOT 1 = 1 Or 1 = 1, true",
        "not 1 NOT  IN (1), true"
    })
    void comparisonsBindTightestThenNotThenAndThenOr(String text, boolean expected) {
        assertThat(parse(text).test(EMPTY, EMPTY)).isEqualTo(expected);
    }

    @Test
    void notInIsAComparisonAndSoIsFalseForAMissingKey() {
        Condition other = parse("event.rate not in (0.5, 2)");

        assertThat(other.test(EMPTY, new GameEvent().set(RATE, 1))).isTrue();
        assertThat(other.test(EMPTY, new GameEvent().set(RATE, 0.5))).isFalse();
        assertThat(other.test(EMPTY, new GameEvent().set(RATE, 2))).isFalse();
        assertThat(other.test(EMPTY, EMPTY)).isFalse();
        assertThat(parse("not event.rate in (0.5, 2)").test(EMPTY, EMPTY)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"伤害", "урон", "क्षति", "ضرر", "ダメージ・量", "𠮷", "in", "not", "2nd", "target.hp", "max-hp", "ＨＰ"})
    void aNameInAnyScriptNeedsNoQuotes(String name) {
        Key.OfLong key = Key.ofLong(name);
        Condition condition = Condition.parse("context." + name + "≥3", DAMAGE, key);

        assertThat(condition.test(new Blackboard().set(key, 3), EMPTY)).isTrue();
        assertThat(condition.test(EMPTY, new Blackboard().set(key, 3))).isFalse();
    }

    @Test
    void anAccentMatchesHoweverItIsEncoded() {
        assertThat(Condition.parse("event.de\u0301fense > 1", Key.ofLong("défense")))
                .hasToString("event.défense > 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            ``                                  ;  1 ; empty
            event.damge > 1                     ;  7 ; nearest known key is damage.
            event.Skill > 1                     ;  7 ; nearest known key is skill.
            1 < 2 and context.rtae > 1          ; 19 ; nearest known key is rate.
            skill > 1                           ;  1 ; nearest known key is skill.
            evnt.rate > 1                       ;  1 ; nearest known key is rate.
            event.element = 1                   ;  7 ; element (String) cannot be compared
            event.rate > 0,5                    ; 15 ; decimal comma
            (event.rate > 0，5)                 ; 16 ; decimal comma
            0,5 < event.rate                    ;  2 ; decimal comma
            event.damage > 1 000                ; 18 ; space inside
            event.damage > 1.                   ; 17 ; decimal point
            event.damage > 1.2.3                ; 19 ; complete before this
            event.damage > 1E+06                ; 17 ; exponent
            event.damage > 10²                  ; 18 ; complete before this
            event.damage > NaN                  ; 16 ; value is expected
            event.damage > -                    ; 17 ; minus sign
            event.damage > 9223372036854775808  ; 16 ; out of range
            event.rate > 50%                    ; 16 ; percentages
            event.damage + 1 > 2                ; 14 ; arithmetic
            event.damage => 1                   ; 14 ; no such operator
            event.damage > 1 & 1 = 1            ; 18 ; && or ||
            1 < event.damage < 5                ; 18 ; chained
            event.damage                        ; 13 ; must be compared
            event.damage > 1 and                ; 21 ; where it ends
            event > 1                           ;  7 ; a dot
            event. > 1                          ;  8 ; name must follow
            event."damage > 1                   ;  7 ; quote is never closed
            1 = 1 or (event.damage > 1          ; 10 ; never closed
            event.damage > 1)                   ; 17 ; never opened
            event.skill not (1)                 ; 17 ; "in" must follow
            event.skill in [1]                  ; 16 ; round brackets
            event.skill in ()                   ; 17 ; number is expected
            event.skill in (1,)                 ; 19 ; number is expected
            event.skill in (1 2)                ; 19 ; comma
            event.skill in (1, 2                ; 16 ; never closed
            event.𠮷 ≥ １ ＆＆ ?                 ; 16 ; value is expected
            """)
    void aMistakeIsRefusedWithItsColumnAndCause(String text, int column, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse(text))
                .withMessageMatching("Cannot read the condition at column " + column + "[,:] .*")
                .withMessageContaining(cause);
    }

    @Test
    void columnsRunOnOverLineBreaksAndTheMessageStaysOnOneLine() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse("1 = 1\r\nand ?\nmore"))
                .withMessageContaining("column 12, near \"? more\"");
    }

    @Test
    void aNameThatFitsTwoNumbersIsRefusedButARepeatedKeyIsNot() {
        assertThat(Condition.parse("event.rate > 1", RATE, RATE, Key.of("rate", String.class)))
                .hasToString("event.rate > 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Condition.parse("event.rate > 1", RATE, Key.ofLong("rate")))
                .withMessageContainingAll("rate (Double)", "rate (Long)");
    }

    @Test
    void aDecimalThatNoDoubleCanHoldIsRefused() {
        for (String number : new String[] {"9".repeat(400) + ".0", "0." + "0".repeat(400) + "1"}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> parse("event.rate > " + number))
                    .withMessageContaining("out of range");
        }
    }

    @Test
    void tenThousandCharactersAreReadAndPrintedBackButOneMoreIsRefused() {
        String chain = String.join("||", Collections.nCopies(1999, "1=0")) + "||1=1  ";
        assertThat(chain).hasSize(10_000);

        assertThat(parse(parse(chain).toString()).test(EMPTY, EMPTY)).isTrue();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse(chain + " "))
                .withMessageContainingAll("column 10001", "10,000");
    }

    @ParameterizedTest
    @CsvSource({"(, )", "!, ''", "not (, )", "1=1 and (1=0 ||, )"})
    void sixtyFourLevelsAreReadAndPrintedBackButOneMoreIsRefused(String open, String close) {
        Condition deepest = parse(open.repeat(64) + " 1=1" + close.repeat(64));

        assertThat(parse(deepest.toString()).test(EMPTY, EMPTY)).isTrue();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse(open.repeat(65) + " 1=1" + close.repeat(65)))
                .withMessageContaining("deeper than 64");
    }
}
