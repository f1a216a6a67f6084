package et.inspect;

import et.core.Entity;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Walks lists of entities of any length, a short piece in each tick. */
final class Listings {
    /*
     * A place in a list is the number of entities passed. The iterator that stopped there is kept for a
     * while, so the next piece costs nothing to reach and misses nothing, whatever has come and gone.
     * If it is no longer kept, a new one counts its way there, again in pieces. So no place ever expires,
     * and an abandoned walk holds disposed entities for a minute at most.
     */

    private static final int KEPT = 32;
    private static final long KEPT_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final int PIECE = 50_000;
    private static final int STEPS_PER_CLOCK_READ = 256;
    private static final long ANSWER_NANOS = TimeUnit.SECONDS.toNanos(1);

    record Page(List<EntityRow> entities, @Nullable Long next) {}

    /** {@code name} tells lists apart. The source and the filter are used on the world's thread only. */
    record Listing(String name, Supplier<Iterator<Entity>> source, Predicate<Entity> filter) {}

    private record Place(String listing, long after) {}

    private record Stop(Iterator<Entity> rest, long passed, long atNanos) {}

    private final Map<Place, Stop> stops = new LinkedHashMap<>();

    /** Reads pieces until the page is full, the list ends or a second has passed. Not for the world's thread. */
    Page page(Reads reads, Listing listing, long after, int limit) {
        long start = System.nanoTime();
        var rows = new ArrayList<EntityRow>();
        Long next = after;
        while (next != null && rows.size() < limit && System.nanoTime() - start < ANSWER_NANOS) {
            long from = next;
            int wanted = limit - rows.size();
            Page piece = reads.ask(() -> piece(listing, from, wanted));
            rows.addAll(piece.entities);
            next = piece.next;
        }
        return new Page(rows, next);
    }

    /** Lets go of the walks that nobody has come back for. */
    void expire() {
        if (!stops.isEmpty()) {
            long now = System.nanoTime();
            stops.values().removeIf(stop -> now - stop.atNanos > KEPT_NANOS);
        }
    }

    private Page piece(Listing listing, long after, int limit) {
        long start = System.nanoTime();
        Stop stop = stops.remove(new Place(listing.name, after));
        Iterator<Entity> rest = stop != null ? stop.rest : listing.source.get();
        long passed = stop != null ? stop.passed : 0;
        var rows = new ArrayList<EntityRow>();
        for (int steps = 1; steps <= PIECE && rows.size() < limit && rest.hasNext(); steps++) {
            Entity entity = rest.next();
            if (++passed > after && listing.filter.test(entity) && reachable(entity)) {
                rows.add(EntityRow.of(entity));
            }
            if (steps % STEPS_PER_CLOCK_READ == 0 && System.nanoTime() - start > Reads.BUDGET_NANOS) {
                break;
            }
        }
        if (!rest.hasNext()) {
            return new Page(rows, null);
        }
        long next = Math.max(after, passed);
        if (stops.size() == KEPT) {
            stops.remove(stops.keySet().iterator().next());
        }
        stops.put(new Place(listing.name, next), new Stop(rest, passed, start));
        return new Page(rows, next);
    }

    /** A kept iterator has looked one entity ahead, which may have left since. */
    private static boolean reachable(Entity entity) {
        return !entity.isDisposed() && entity.instanceId() != 0;
    }
}
