package et.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

@Tag("both-paths")
class EtTracesTest {
    @TestFactory
    Stream<DynamicTest> aScriptGivesTheLogThatEtGave() throws IOException, URISyntaxException {
        List<Path> cases;
        try (Stream<Path> files =
                Files.list(Path.of(getClass().getResource("/et-traces").toURI()))) {
            cases = files.filter(file -> file.toString().endsWith(".case"))
                    .sorted()
                    .toList();
        }
        assertThat(cases).hasSize(54);
        return cases.stream()
                .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> replay(file)));
    }

    private static void replay(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        int divider = lines.indexOf("---");

        assertThat(new Replay().run(lines.subList(0, divider)))
                .as("the log of %s", file.getFileName())
                .isEqualTo(lines.subList(divider + 1, lines.size()));
    }
}
