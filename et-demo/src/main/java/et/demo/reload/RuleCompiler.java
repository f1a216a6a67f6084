package et.demo.reload;

import et.core.World;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Stands in for a build tool: compiles a version of the damage rule into one class folder, over the last. */
final class RuleCompiler implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("et-reload-demo");

    RuleCompiler() throws IOException {}

    /** Returns the class folder. */
    Path compile(int version) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            throw new IllegalArgumentException("This Java runtime has no compiler. Run the reload demo on a JDK.");
        }
        Path source = folder.resolve("DamageRule.java");
        try (InputStream in = RuleCompiler.class.getResourceAsStream("version-" + version + "/DamageRule.java")) {
            Files.copy(Objects.requireNonNull(in), source, StandardCopyOption.REPLACE_EXISTING);
        }
        Path classes = Files.createDirectories(folder.resolve("classes"));
        String classPath = locationOf(World.class) + File.pathSeparator + locationOf(Dummy.class);
        if (javac.run(null, null, null, "-proc:none", "-cp", classPath, "-d", classes.toString(), source.toString())
                != 0) {
            throw new IOException("Version " + version + " of the rule does not compile. See the messages above.");
        }
        return classes;
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
