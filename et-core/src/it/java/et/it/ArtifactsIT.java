package et.it;

import static org.assertj.core.api.Assertions.assertThat;

import et.it.Consumer.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArtifactsIT {
    private static final String VERSION = System.getProperty("et.version");
    private static final Path INSTALLED = Path.of("target", "it-repository", "et", "et-core", VERSION);

    @Test
    void theJarIsInstalledWithItsSourcesAndJavadoc() throws IOException {
        assertThat(entries("")).contains("et/Et.class", "module-info.class");
        assertThat(entries("-sources")).contains("et/Et.java");
        assertThat(entries("-javadoc")).contains("et.core/et/Et.html").noneMatch(name -> name.contains("/internal/"));
    }

    @Test
    void aConsumerInheritsOnlyClassGraphSlf4jAndTheNullnessAnnotations() throws IOException {
        try (Stream<Path> jars = Files.list(Consumer.PROJECT.resolve("game/target/lib"))) {
            assertThat(jars.map(jar -> jar.getFileName().toString()))
                    .containsExactlyInAnyOrder("et-core.jar", "classgraph.jar", "slf4j-api.jar", "jspecify.jar");
        }
    }

    @Test
    void theJarAloneServesAsTheProcessorPath(@TempDir Path temp) throws Exception {
        Consumer consumer = Consumer.installIn(temp);
        Files.writeString(temp.resolve("Cheat.java"), """
                package game.rules;
                class Cheat {
                    void heal(Unit unit) { unit.hp = 100; }
                }
                """);

        Result result = consumer.jdk(
                "javac",
                "-cp",
                consumer.path("game.jar", "lib/*"),
                "-processorpath",
                "lib/et-core.jar",
                "-Aet.strict=true",
                "Cheat.java");

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.output()).contains("Cheat.java:3: error: game.rules.Cheat touches the field hp");
    }

    private static List<String> entries(String classifier) throws IOException {
        try (var jar = new ZipFile(
                INSTALLED.resolve("et-core-" + VERSION + classifier + ".jar").toFile())) {
            return jar.stream().map(ZipEntry::getName).toList();
        }
    }
}
