package et.reload;

import et.scan.Catalog;
import java.util.List;
import java.util.stream.Stream;

/** The packages that a reload replaces, with their subpackages. */
record Packages(List<String> names) {
    boolean contain(String className) {
        return names.stream().anyMatch(name -> className.startsWith(name + "."));
    }

    /** The running catalog, with {@code fresh} in the place of these packages. */
    Catalog replace(Catalog running, Catalog fresh) {
        List<Class<?>> kept = running.allTypes().stream()
                .filter(type -> !contain(type.getName()))
                .toList();
        for (Class<?> type : kept) {
            // Two loaders that reloaded before the same frame would each put back the other's old classes.
            if (type.getClassLoader() instanceof BuildLoader) {
                throw new IllegalStateException("The world runs " + type.getName() + " from another CodeLoader."
                        + " Give a world one CodeLoader, and name all its reloaded packages there.");
            }
        }
        return Catalog.of(
                Stream.concat(kept.stream(), fresh.allTypes().stream()).toArray(Class<?>[]::new));
    }

    @Override
    public String toString() {
        return String.join(", ", names);
    }
}
