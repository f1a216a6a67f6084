package et.inspect;

import et.inspect.EventFlow.Event;
import et.inspect.EventFlow.Publisher;
import et.inspect.EventFlow.Report;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Marks the loops of a map. They are sought among events, not handlers: one that hears a family of events and answers
 * one with another is no loop.
 */
final class Loops {
    private final Map<String, Set<String>> effects = new HashMap<>();

    private Loops(List<Event> events) {
        for (Event event : events) {
            for (Publisher publisher : event.publishers()) {
                String cause = publisher.during();
                if (cause != null) {
                    effects.computeIfAbsent(cause, unused -> new HashSet<>()).add(event.name());
                }
            }
        }
    }

    static Report mark(Report map) {
        var loops = new Loops(map.events());
        return new Report(map.events().stream().map(loops::mark).toList(), map.complete());
    }

    private Event mark(Event event) {
        Set<String> later = ledToBy(event.name());
        List<Publisher> publishers = event.publishers().stream()
                .map(p -> new Publisher(p.name(), p.during(), p.count(), later.contains(p.during())))
                .toList();
        boolean loop = later.contains(event.name());
        return new Event(event.name(), event.published(), event.unheard(), loop, event.handlers(), publishers);
    }

    private Set<String> ledToBy(String start) {
        var found = new HashSet<String>();
        var open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            for (String effect : effects.getOrDefault(open.remove(), Set.of())) {
                if (found.add(effect)) {
                    open.add(effect);
                }
            }
        }
        return found;
    }
}
