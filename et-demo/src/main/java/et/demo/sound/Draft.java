package et.demo.sound;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** A file beside the output that takes its place only when all went well, so that a failed run changes nothing. */
record Draft(Path path, Path target) implements AutoCloseable {
    static Draft beside(Path out, List<String> inputs) throws IOException {
        Path target = out.toAbsolutePath();
        if (Files.exists(out)) {
            checkReplaceable(out, inputs);
            target = out.toRealPath();
        }
        Path path = target.resolveSibling(".sound-" + ProcessHandle.current().pid() + ".part");
        try {
            Files.createFile(path);
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "Cannot write " + out + ": its folder is missing or read-only. Name another place.", e);
        }
        path.toFile().deleteOnExit();
        return new Draft(path, target);
    }

    void keep() throws IOException {
        Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(path);
    }

    private static void checkReplaceable(Path out, List<String> inputs) throws IOException {
        if (!Files.isRegularFile(out) || !Files.isWritable(out)) {
            throw new IllegalArgumentException(
                    "Cannot write " + out + ": it is a folder, a device or read-only. Name another file.");
        }
        for (String input : inputs) {
            Path file = input.startsWith("file:/") ? Path.of(URI.create(input)) : Path.of(input);
            if (Files.exists(file) && Files.isSameFile(file, out)) {
                throw new IllegalArgumentException("The output " + out + " is also the input " + input
                        + ", which would be lost. Name another file.");
            }
        }
    }
}
