package et.rule;

import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The keys that a condition may name. */
final class KnownKeys {
    /** Enough of a name to find its nearest, and a bound on the work that a very long one causes. */
    private static final int COMPARED_LENGTH = 100;

    private final List<Key<?>> keys;

    KnownKeys(List<Key<?>> keys) {
        this.keys = keys;
    }

    /** The keys of exactly this name, or else those that differ from it only in width or in how accents are encoded. */
    List<Key<?>> named(String name) {
        List<Key<?>> exact = matching(known -> known.equals(name));
        if (!exact.isEmpty()) {
            return exact;
        }
        String normal = normalise(name);
        return matching(known -> normalise(known).equals(normal));
    }

    /** The spelling of the key that takes the fewest edits to reach; among equals, the first given. */
    Optional<String> nearest(String name) {
        int[] typed = letters(name);
        return keys.stream()
                .map(Key::name)
                .min(Comparator.comparingInt(known -> distance(typed, letters(known))))
                .map(Spelling::ofName);
    }

    private List<Key<?>> matching(Predicate<String> name) {
        return keys.stream().filter(key -> name.test(key.name())).distinct().toList();
    }

    private static String normalise(String name) {
        return Normalizer.normalize(Spelling.plain(name), Normalizer.Form.NFC);
    }

    private static int[] letters(String name) {
        return normalise(name)
                .toLowerCase(Locale.ROOT)
                .codePoints()
                .limit(COMPARED_LENGTH)
                .toArray();
    }

    /** Edit distance, in which swapping two neighbours, the commonest slip, counts as one edit. */
    private static int distance(int[] from, int[] to) {
        int[][] edits = new int[from.length + 1][to.length + 1];
        edits[0] = IntStream.rangeClosed(0, to.length).toArray();
        for (int i = 1; i <= from.length; i++) {
            edits[i][0] = i;
            for (int j = 1; j <= to.length; j++) {
                int replace = edits[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[from.length][to.length];
    }
}
