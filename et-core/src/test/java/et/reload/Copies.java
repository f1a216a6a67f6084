package et.reload;

import et.scan.Catalog;
import et.support.Compilation;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.stream.Stream;

/** A throwaway loader with its own copies of some test classes and of the classes nested in them. */
final class Copies extends URLClassLoader {
    private final List<Class<?>> originals;

    Copies(Class<?>... originals) throws IOException {
        super(new URL[] {Compilation.locationOf(Copies.class).toUri().toURL()}, Copies.class.getClassLoader());
        this.originals = List.of(originals);
    }

    Class<?> copyOf(Class<?> original) {
        try {
            return loadClass(original.getName());
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    Catalog catalog() {
        return Catalog.of(originals.stream()
                .flatMap(original -> Stream.of(original.getNestMembers()))
                .map(this::copyOf)
                .toArray(Class<?>[]::new));
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (originals.stream().noneMatch(original -> (name + "$").startsWith(original.getName() + "$"))) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }
}
