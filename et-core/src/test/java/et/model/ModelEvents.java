package et.model;

import static et.model.ModelStage.refuseIf;
import static et.model.Stage.NONE;

import et.model.Stage.Code;
import et.model.Stage.Hit;
import et.model.Stage.Kind;
import et.model.Stage.Listening;
import et.model.Stage.Signal;
import et.model.Stage.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The model's events. There is no index: each publish looks at every handler and listener, and sorts them. */
final class ModelEvents {
    final class Listener extends Lease {
        final Listening how;

        Listener(Listening how) {
            super(world, "l" + listeners.size(), how.owner(), how.scene(), how.span() == Span.NEXT);
            this.how = how;
        }
    }

    /** @param delivery tells whether anybody heard the event */
    private record Turn(int order, BooleanSupplier delivery) {}

    final List<Listener> listeners = new ArrayList<>();
    private final ModelStage world;
    private int depth;
    private boolean overflowed;

    ModelEvents(ModelStage world) {
        this.world = world;
    }

    void subscribe(Listening how) {
        refuseIf(!world.canOwn(how.owner()) || !world.canOwn(how.scene()));
        listeners.add(new Listener(how));
    }

    void publish(Node scene, Signal event) {
        overflowed |= depth == Stage.MAX_PUBLISH_DEPTH;
        if (overflowed) {
            return;
        }
        depth++;
        boolean heard = false;
        for (Turn turn : turns(scene, event)) {
            heard |= turn.delivery().getAsBoolean();
        }
        if (!heard) {
            world.broadcast(Hook.UNHANDLED, event.toString(), null);
        }
        if (--depth == 0 && overflowed) {
            overflowed = false;
            world.fail("too deep");
        }
    }

    /** Handlers by name and then listeners as subscribed; the sort by order keeps that among equals. */
    private List<Turn> turns(Node scene, Signal event) {
        List<Turn> turns = new ArrayList<>();
        if (scene.kind == Kind.MAP || scene.kind == Kind.ARENA) {
            turns.add(handler("AnyInMaps", 0, scene, event));
        }
        if (event instanceof Hit hit) {
            if (world.code == Code.FIRST) {
                turns.add(handler("EarlyHit", -1, scene, event));
            }
            if (hit.eventType() == 1) {
                turns.add(handler("KeyedHit", 0, scene, event));
            }
            if (world.code == Code.SECOND && scene.kind == Kind.ARENA) {
                turns.add(handler("LateHit", 1, scene, event));
            }
        }
        for (Listener listener : listeners) {
            if (matches(listener.how, scene, event)) {
                turns.add(new Turn(listener.how.order(), () -> deliver(listener, event)));
            }
        }
        turns.sort(Comparator.comparingInt(Turn::order));
        return turns;
    }

    private Turn handler(String name, int order, Node scene, Signal event) {
        return new Turn(order, () -> {
            world.broadcast(Hook.HANDLER, name + " " + event, scene);
            return true;
        });
    }

    private boolean deliver(Listener listener, Signal event) {
        String detail = listener.name + " " + event;
        Node owner = world.node(listener.owner);
        if (listener.active && listener.how.filtered()) {
            if (!world.broadcast(Hook.FILTER, detail, owner) || !event.passesFilters()) {
                return false;
            }
        }
        if (!listener.active) {
            return false;
        }
        listener.active = listener.how.span() == Span.ALWAYS;
        listener.run(Hook.LISTENER, detail);
        return true;
    }

    private static boolean matches(Listening how, Node scene, Signal event) {
        Hit keys = event instanceof Hit hit ? hit : new Hit(0, 0, 0, 0);
        return how.type().isInstance(event)
                && (how.scene() == NONE || how.scene() == scene.number)
                && fits(how.keys().eventType(), keys.eventType())
                && fits(how.keys().childType(), keys.childType())
                && fits(how.keys().subjectId(), keys.subjectId());
    }

    private static boolean fits(long wanted, long key) {
        return wanted == 0 || wanted == key;
    }
}
