package et.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A copy, in one folder, of the jars that the consumer project built, and the means to launch programs there. */
record Consumer(Path folder) {
    static final Path PROJECT = Path.of("target", "it", "consumer").toAbsolutePath();

    /** What the game prints only if its object systems, its timer and its event handler each ran as often as due. */
    static final String PLAYED = "hp 85 after 3 frames";

    record Result(int exitCode, String output) {
        void printed(String... lines) {
            assertThat(exitCode).as(output).isZero();
            assertThat(output.lines()).containsAll(List.of(lines));
        }
    }

    static Consumer installIn(Path folder) throws IOException {
        Files.createDirectories(folder.resolve("lib"));
        try (Stream<Path> libraries = Files.list(PROJECT.resolve("game/target/lib"))) {
            for (Path jar : libraries.toList()) {
                Files.copy(jar, folder.resolve("lib").resolve(jar.getFileName()));
            }
        }
        for (String jar : List.of("game.jar", "shaded.jar", "relocated.jar")) {
            Files.copy(PROJECT.resolve("game/target").resolve(jar), folder.resolve(jar));
        }
        Files.copy(PROJECT.resolve("boot/target/boot.jar"), folder.resolve("boot.jar"));
        return new Consumer(folder);
    }

    /** A class path or module path of entries in this folder. */
    String path(String... entries) {
        return String.join(
                File.pathSeparator,
                Stream.of(entries).map(entry -> folder + File.separator + entry).toList());
    }

    /** Runs a tool of the JDK that runs the tests. */
    Result jdk(String tool, String... arguments) throws Exception {
        return run(Path.of(System.getProperty("java.home"), "bin", tool), arguments);
    }

    Result run(Path program, String... arguments) throws Exception {
        var command = new ArrayList<>(List.of(program.toString()));
        command.addAll(List.of(arguments));
        Path log = Files.createTempFile(folder, "output", ".log");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES))
                    .as("%s ends", command)
                    .isTrue();
            return new Result(process.exitValue(), new String(Files.readAllBytes(log), UTF_8));
        } finally {
            process.destroyForcibly();
        }
    }
}
