package et.scan.internal;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lists a package by asking the loader where its folders are, which finds what ClassGraph passes over in silence: the
 * classes of a kind of loader that it does not know, and those of a nested jar under a folder such as "a%20b", whose
 * path it decodes twice. ClassGraph in turn sees linked images, and jars that have no entries for their folders.
 */
final class LoaderListing {
    private static final Logger LOG = LoggerFactory.getLogger(LoaderListing.class);
    private static final String SUFFIX = ".class";

    private LoaderListing() {}

    /** The classes of a package and its subpackages that can be found this way. */
    static List<String> classNames(ClassLoader loader, String packageName) {
        String folder = packageName.replace('.', '/') + "/";
        List<String> files = new ArrayList<>();
        try {
            for (URL place : Collections.list(loader.getResources(folder))) {
                files.addAll(filesIn(place, folder));
            }
        } catch (IOException | UncheckedIOException | URISyntaxException | IllegalArgumentException e) {
            LOG.debug("The loader cannot list package {}, which is left to ClassGraph.", packageName, e);
        }
        return files.stream()
                .filter(file -> file.endsWith(SUFFIX) && !file.endsWith("-info" + SUFFIX))
                .map(file -> file.substring(0, file.length() - SUFFIX.length()).replace('/', '.'))
                .toList();
    }

    /** Whether the file of a class that cannot be loaded names an annotation, or cannot be read to tell. */
    static boolean mayHaveAnnotation(ClassLoader loader, String className, String annotationName) {
        try (InputStream file = loader.getResourceAsStream(className.replace('.', '/') + SUFFIX)) {
            return file == null
                    || new String(file.readAllBytes(), StandardCharsets.ISO_8859_1)
                            .contains("L" + annotationName.replace('.', '/') + ";");
        } catch (IOException unreadable) {
            return true;
        }
    }

    private static List<String> filesIn(URL place, String folder) throws IOException, URISyntaxException {
        if (place.getProtocol().equals("file")) {
            Path root = Path.of(place.toURI());
            try (Stream<Path> files = Files.walk(root)) {
                return files.map(file ->
                                folder + root.relativize(file).toString().replace(File.separatorChar, '/'))
                        .toList();
            }
        }
        if (!(place.openConnection() instanceof JarURLConnection connection)) {
            return List.of();
        }
        // A cached jar would stay open after its loader has been closed.
        connection.setUseCaches(false);
        try (JarFile jar = connection.getJarFile()) {
            return jar.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.startsWith(folder))
                    .toList();
        }
    }
}
