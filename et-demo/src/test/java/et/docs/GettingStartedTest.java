package et.docs;

import static org.assertj.core.api.Assertions.assertThat;

import game.Game;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class GettingStartedTest {
    @Test
    @Timeout(30)
    void theFirstProgramPrintsWhatThePageSaysAndEnds() {
        var printed = new ByteArrayOutputStream();
        PrintStream console = System.out;
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            Game.main(new String[0]);
        } finally {
            System.setOut(console);
        }

        assertThat(printed.toString(StandardCharsets.UTF_8).lines())
                .containsExactly("60 hit points left", "20 hit points left", "-20 hit points left");
    }
}
