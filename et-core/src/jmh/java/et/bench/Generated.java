package et.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles {@link Sources} before a run, and loads the classes in each fork. */
final class Generated {
    static final Path FOLDER = Path.of("target", "bench", "generated").toAbsolutePath();

    private static final ClassLoader LOADER = loader();

    private Generated() {}

    /** Does nothing if the folder already holds the classes of the same sources. */
    static void compile() throws IOException {
        Map<String, String> sources = Sources.all();
        String text = String.join("\n", sources.values());
        Path compiled = FOLDER.resolve("sources.txt");
        if (Files.exists(compiled) && Files.readString(compiled).equals(text)) {
            return;
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new IllegalStateException("The benchmarks compile their handlers at set-up. Run them on a JDK.");
        }
        emptyFolder();
        List<JavaFileObject> files = new ArrayList<>();
        sources.forEach((name, source) -> files.add(inMemory(name, source)));
        var options = List.of(
                "--release", "17", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", FOLDER.toString());
        if (!compiler.getTask(null, null, null, options, null, files).call()) {
            throw new IllegalStateException("The generated classes do not compile; the errors are above.");
        }
        Files.writeString(compiled, text);
    }

    static <T> Class<? extends T> type(String name, Class<T> base) {
        try {
            return Class.forName(Sources.ROOT + "." + name, false, LOADER).asSubclass(base);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(name + " is not in " + FOLDER + ". Start through et.bench.Benchmarks.", e);
        }
    }

    static Class<?> type(String name) {
        return type(name, Object.class);
    }

    @SuppressWarnings("unchecked") // The caller names a class whose source is in Sources.
    static <T> T create(String name, Object... arguments) {
        try {
            return (T) type(name).getConstructors()[0].newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot create " + name, e);
        }
    }

    private static void emptyFolder() throws IOException {
        Files.createDirectories(FOLDER);
        try (Stream<Path> paths = Files.walk(FOLDER)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                Files.delete(file);
            }
        }
    }

    private static JavaFileObject inMemory(String name, String source) {
        URI uri = URI.create("string:///" + name.replace('.', '/') + ".java");
        return new SimpleJavaFileObject(uri, JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return source;
            }
        };
    }

    private static ClassLoader loader() {
        try {
            // Only a folder that exists gets the trailing slash that tells the loader it is no jar.
            URL folder = Files.createDirectories(FOLDER).toUri().toURL();
            return new URLClassLoader(new URL[] {folder}, Generated.class.getClassLoader());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
