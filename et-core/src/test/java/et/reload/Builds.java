package et.reload;

import et.support.Compilation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;

/** Compiled versions of the package {@code game.rules}, and the ways in which a build puts them on disk. */
final class Builds {
    static final String PACKAGE = "game.rules";
    static final String HELPER = "game/rules/Helper.class";

    private static final Map<String, Map<String, byte[]>> COMPILED = new HashMap<>();

    enum Form {
        JAR,
        FOLDER;

        /** Overwrites in place, as most build tools do. */
        void write(Path target, Map<String, byte[]> files) throws IOException {
            if (this == JAR) {
                Files.write(target, jar(files));
                return;
            }
            for (var file : files.entrySet()) {
                Files.createDirectories(target.resolve(file.getKey()).getParent());
                Files.write(target.resolve(file.getKey()), file.getValue());
            }
        }
    }

    private Builds() {}

    /** Answers a hit, and a timer, with this word. Its helper is loaded only when it first does. */
    static Map<String, byte[]> saying(String word) {
        return compile("""
                @Event class OnHit extends AEvent<Hit> {
                    protected void run(Scene scene, Hit hit) { Helper.say(scene); }
                }
                @Invoke(1) class Tick extends ATimer<Unit> {
                    protected void run(Unit unit) { Helper.say(unit); }
                }
                class Helper {
                    static final long WIDE = 1L << 40;
                    static final double REAL = 0.5;
                    static void say(Entity at) {
                        Optional.of("%s").ifPresent(word -> at.world().singleton(Journal.class).add(word));
                    }
                }""".formatted(word));
    }

    /** Compiles, but has a mistake that only a world finds. */
    static Map<String, byte[]> mistaken() {
        return compile("@Event class NoHandler {}");
    }

    static synchronized Map<String, byte[]> compile(String classes) {
        return new TreeMap<>(COMPILED.computeIfAbsent(classes, Builds::runCompiler));
    }

    static byte[] classFileOf(Class<?> type) throws IOException {
        return Files.readAllBytes(
                Compilation.locationOf(type).resolve(type.getName().replace('.', '/') + ".class"));
    }

    /** Uncompressed and without times, so that builds of equal length give jars of equal length. */
    static byte[] jar(Map<String, byte[]> files) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var jar = new JarOutputStream(bytes)) {
            jar.setLevel(0);
            for (var file : files.entrySet()) {
                var entry = new JarEntry(file.getKey());
                entry.setTime(0);
                jar.putNextEntry(entry);
                jar.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }

    static void delete(Path root) throws IOException {
        try (Stream<Path> walk = Files.walk(root)) {
            for (Path path : walk.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    private static Map<String, byte[]> runCompiler(String classes) {
        try {
            Path folder = Files.createTempDirectory("rules");
            try {
                new Compilation(folder)
                        .against(Compilation.locationOf(Unit.class))
                        .source(PACKAGE, "import et.reload.*; " + classes)
                        .build();
                Map<String, byte[]> files = new HashMap<>();
                try (Stream<Path> compiled = Files.list(folder.resolve("game/rules"))) {
                    for (Path file : compiled.toList()) {
                        files.put("game/rules/" + file.getFileName(), Files.readAllBytes(file));
                    }
                }
                return files;
            } finally {
                delete(folder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
