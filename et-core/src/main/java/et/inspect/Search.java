package et.inspect;

import et.core.Entity;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.function.Predicate;

/** Matches a whole number against both ids of an entity, and any other text against its class name, in any case. */
final class Search {
    private Search() {}

    static Predicate<Entity> of(String query) {
        try {
            long id = Long.parseLong(query.startsWith("#") ? query.substring(1) : query);
            return entity -> entity.id() == id || entity.instanceId() == id;
        } catch (NumberFormatException notANumber) {
            String part = plain(query);
            var verdicts = new IdentityHashMap<Class<?>, Boolean>();
            return entity -> verdicts.computeIfAbsent(entity.getClass(), type -> matches(type.getName(), part));
        }
    }

    /** The package and outer classes count only if the query has a dot, or "map" would find all of game.map. */
    private static boolean matches(String className, String part) {
        return plain(part.contains(".") ? className : ShortNames.brief(className))
                .contains(part);
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replace('$', '.');
    }
}
