package et.model;

import et.model.Stage.Kind;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** The model's group of the entities that have a buff, with its listeners and the system that reacts to it. */
final class ModelGroup {
    /** @param chain how many listeners in a row have led to it, itself included */
    private record Change(String what, Node node, int chain) {}

    final Set<Node> members = new LinkedHashSet<>();
    private final Queue<Change> untold = new ArrayDeque<>();
    private final Map<Node, Boolean> gatheredAndHasLeft = new LinkedHashMap<>();
    private final ModelStage world;
    private int chain;

    ModelGroup(ModelStage world) {
        this.world = world;
    }

    void recheck(Node node) {
        if (node == null) {
            return;
        }
        boolean matches = node.isLive()
                && !node.joining
                && node.components.stream().anyMatch(component -> component.kind == Kind.BUFF && component.ready);
        if (matches ? members.add(node) : members.remove(node)) {
            untold.add(new Change(matches ? "added" : "removed", node, chain + 1));
            gatheredAndHasLeft.merge(node, !matches, Boolean::logicalOr);
        }
    }

    /** A change that a listener makes is told after the one at hand, and too long a chain of them is cut. */
    void tell() {
        if (chain > 0) {
            return;
        }
        while (!untold.isEmpty()) {
            Change change = untold.remove();
            chain = change.chain();
            if (chain > Stage.MAX_PUBLISH_DEPTH) {
                world.fail("too deep");
                untold.clear();
            } else {
                world.broadcast(Hook.GROUP, change.what(), change.node());
            }
        }
        chain = 0;
    }

    void react() {
        List<Integer> batch = gatheredAndHasLeft.keySet().stream()
                .filter(node -> gatheredAndHasLeft.get(node) || members.contains(node))
                .map(node -> node.number)
                .toList();
        gatheredAndHasLeft.clear();
        if (!batch.isEmpty()) {
            world.broadcast(Hook.REACT, batch.toString(), null);
        }
    }
}
