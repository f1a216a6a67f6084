package et.entity;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Notes the callbacks that ran, and lets a test act inside one of them. */
public final class Journal {
    private final List<String> lines = new ArrayList<>();
    private final Map<String, Runnable> reactions = new HashMap<>();

    public void note(String line) {
        lines.add(line);
        Runnable reaction = reactions.remove(line);
        if (reaction != null) {
            reaction.run();
        }
    }

    /** Runs the reaction inside the next callback that notes this line. */
    public void on(String line, Runnable reaction) {
        reactions.put(line, reaction);
    }

    /** All lines since the last taking. */
    public List<String> take() {
        List<String> taken = List.copyOf(lines);
        lines.clear();
        return taken;
    }

    /** As {@link #take()}, but only the lines of one kind, and without that first word. */
    public List<String> take(String kind) {
        return take().stream()
                .filter(line -> line.startsWith(kind + " "))
                .map(line -> line.substring(kind.length() + 1))
                .toList();
    }

    Set<String> stillAwaited() {
        return reactions.keySet();
    }
}
