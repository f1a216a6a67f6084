package et.demo.reload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import et.testing.TestWorld;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ReloadDemoTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @Test
    @Tag("slow")
    void theSecondRuleTakesOverAndOutlastsTheBrokenThird() throws IOException {
        run();

        assertThat(out.toString(UTF_8))
                .containsSubsequence(
                        "Version 1",
                        "2 s  straw has 80, iron has 80",
                        "Version 2",
                        "Swapped in.",
                        "4 s  straw has 60, iron has 74",
                        "Version 3",
                        "Refused",
                        "DamageRule threw java.lang.NumberFormatException",
                        "6 s  straw has 40, iron has 68");
    }

    @Test
    void theModelAloneStrikesOnceASecondAndHurtsNobody() {
        try (TestWorld test = TestWorld.scan("et.demo.reload")) {
            Dummy dummy = test.root().addChild(Dummy.class, "straw", 0);
            test.advance(2999);
            assertThat(test.events(Blow.class)).containsExactly(new Blow(dummy, 10), new Blow(dummy, 10));
            assertThat(dummy).hasToString("straw has 100");
        }
    }

    @Test
    @Tag("slow")
    void theCompilerLeavesNoFiles() throws IOException {
        Path classes;
        try (RuleCompiler compiler = new RuleCompiler()) {
            classes = compiler.compile(1);
            assertThat(classes).isNotEmptyDirectory();
        }
        assertThat(classes.getParent()).doesNotExist();
    }

    @Test
    void argumentsAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> run("--watch")).withMessageContaining("--watch");
    }

    private void run(String... args) throws IOException {
        new ReloadDemo().run(List.of(args), new PrintStream(out, true, UTF_8));
    }
}
