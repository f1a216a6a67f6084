package et.processor;

import static et.support.Compilation.locationOf;
import static org.assertj.core.api.Assertions.assertThat;

import et.support.Compilation;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The processor as a guest in somebody else's build. */
@Tag("slow")
class DiscoveryTest {
    private static final String SERVICE = "META-INF/services/" + Processor.class.getName();
    private static final String JAVAC =
            Path.of(System.getProperty("java.home"), "bin", "javac").toString();
    private static final Path TESTS = locationOf(Generator.class);

    /** From Java 23, javac looks for processors only when asked to. Before that, any harmless option will do. */
    private static final String DISCOVER = Runtime.version().feature() >= 23 ? "-proc:full" : "-g";

    private static final String NEEDS_THE_GENERATOR = """
            @et.event.Event class Game extends et.event.AEvent<Spawn> {
                protected void run(et.core.Scene scene, Spawn spawn) {}
            }
            """;

    @TempDir
    Path temp;

    @SupportedAnnotationTypes("et.event.Event")
    public static final class Generator extends AbstractProcessor {
        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latestSupported();
        }

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            if (!annotations.isEmpty()) {
                try (Writer out =
                        processingEnv.getFiler().createSourceFile("game.Spawn").openWriter()) {
                    out.write("package game; record Spawn() {}");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return false;
        }
    }

    @Test
    void javacFindsTheProcessorOnTheClassPath() throws Exception {
        assertThat(javac("@et.event.Event class Game {}", List.of(), DISCOVER))
                .contains("Game.java:1: error: game.Game has @Event but");
    }

    @Test
    void beingFoundAddsNoWarningToABuildThatForbidsThem() throws Exception {
        String clean = "@Game.Mine @et.core.WorldSingleton class Game { @interface Mine {} }";

        assertThat(javac(clean, List.of(), DISCOVER, "-Xlint:all", "-Werror")).isEmpty();
    }

    @Test
    void aProcessorFoundAfterOursStillSeesItsAnnotations() throws Exception {
        assertThat(javac(NEEDS_THE_GENERATOR, List.of(generatorRegistration(), TESTS), DISCOVER))
                .isEmpty();
    }

    @Test
    void aProcessorNamedAfterOursStillSeesItsAnnotations() throws Exception {
        String both = EtProcessor.class.getName() + "," + Generator.class.getName();

        assertThat(javac(NEEDS_THE_GENERATOR, List.of(TESTS), "-processor", both))
                .isEmpty();
    }

    @Test
    void aProgramThatRunsJavacItselfKeepsItsOtherProcessors() throws IOException {
        Compilation compilation = new Compilation(temp.resolve("classes"))
                .against(generatorRegistration())
                .against(TESTS)
                .file("game.Game", "package game; " + NEEDS_THE_GENERATOR);

        assertThat(compilation.run(DISCOVER)).isEmpty();
    }

    private Path generatorRegistration() throws IOException {
        Path folder = temp.resolve("generator");
        Files.createDirectories(folder.resolve(SERVICE).getParent());
        Files.writeString(folder.resolve(SERVICE), Generator.class.getName());
        return folder;
    }

    /** What javac prints, in a process of its own: in this one it would find the processor through our class loader. */
    private String javac(String source, List<Path> alsoOnTheClassPath, String... options) throws Exception {
        Files.writeString(temp.resolve("Game.java"), "package game; " + source);
        Path registration = Collections.list(getClass().getClassLoader().getResources(SERVICE)).stream()
                .filter(url -> url.getProtocol().equals("file"))
                .map(url -> Compilation.toPath(url).getParent().getParent().getParent())
                .findFirst()
                .orElseThrow();
        String classPath = Stream.concat(
                        Stream.of(registration, locationOf(EtProcessor.class), locationOf(NullMarked.class)),
                        alsoOnTheClassPath.stream())
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        var command = new ArrayList<>(List.of(JAVAC, "-J-XX:TieredStopAtLevel=1", "-cp", classPath, "Game.java"));
        command.addAll(List.of(options));
        var builder = new ProcessBuilder(command).directory(temp.toFile()).redirectErrorStream(true);
        // The JVM would announce these in the output.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
        process.waitFor();
        return output;
    }
}
