package et.trace;

import et.Et;
import et.core.Entity;
import et.core.EntityView;
import et.core.ManualClock;
import et.core.World;
import et.event.EventSystem;
import et.timer.TimerComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Runs one script in a world of its own, and keeps the log. */
final class Replay {
    private static final long START = 1_700_000_000_000L;

    private final ManualClock clock = new ManualClock(START);
    private final List<String> log = new ArrayList<>();
    private final Map<String, String> reactions = new HashMap<>();
    private final Map<String, Integer> runs = new HashMap<>();
    private final Map<String, Entity> entities = new HashMap<>();
    private final Map<String, Long> instanceIds = new HashMap<>();
    private final Map<Entity, String> names = new IdentityHashMap<>();
    private final Map<String, Long> timerIds = new HashMap<>();
    private final Map<String, CompletableFuture<Void>> waits = new HashMap<>();
    private World world;
    private TimerComponent timers;
    private String nextName;
    private int failures;

    List<String> run(List<String> script) {
        List<String> operations = new ArrayList<>();
        for (String line : script) {
            if (line.startsWith("on ")) {
                String[] parts = line.substring("on ".length()).split(": ", 2);
                reactions.put(parts[0], parts[1]);
            } else if (!line.startsWith("#")) {
                operations.add(line);
            }
        }
        try (World started = Et.builder()
                .register(Cast.class.getDeclaredClasses())
                .singleton(Replay.class, this)
                .clock(clock)
                .onFailure(failure -> failures++)
                .start()) {
            world = started;
            timers = TimerComponent.of(world);
            nextName = "root";
            bind(world.root());
            operations.forEach(this::operate);
            log.add("failures " + failures);
            reactions.clear();
            return List.copyOf(log);
        }
    }

    /** Logs a callback, with entities by name, and runs its reaction. */
    void callback(Object... words) {
        String line = Arrays.stream(words).map(this::spell).collect(Collectors.joining(" "));
        log.add(line);
        String key = words[0] + " " + spell(words[1]);
        String reaction = reactions.get(key + " " + runs.merge(key, 1, Integer::sum));
        if (reaction != null) {
            Arrays.stream(reaction.split("; ")).forEach(this::operate);
        }
    }

    void awake(Entity self, Object... arguments) {
        bind(self);
        List<Object> words = new ArrayList<>(List.of("awake", self, self.parent(), self.scene()));
        words.addAll(List.of(arguments));
        callback(words.toArray());
    }

    long time() {
        return world.now() - START;
    }

    private void operate(String operation) {
        log.add("> " + operation);
        if (operation.equals("throw")) {
            throw new IllegalStateException("The script says so.");
        }
        try {
            perform(operation.split(" "));
        } catch (RuntimeException e) {
            log.add("threw");
        }
    }

    private void perform(String[] words) {
        switch (words[0]) {
            case "scene" -> bind(create(words));
            case "child", "component" -> create(words);
            case "dispose" -> entity(words[1]).dispose();
            case "remove" -> entity(words[1]).removeComponent(type(words[2]));
            case "get" -> result(entity(words[1]).getComponent(type(words[2])));
            case "look" -> look(world.find(known(instanceIds, words[1])));
            case "publish" -> entity(words[2]).publish(event(words[1], number(words[3])));
            case "call" -> EventSystem.of(world).invoke(number(words[1]), new Cast.Call(number(words[2])));
            case "ask" ->
                result(EventSystem.of(world).invoke(number(words[1]), new Cast.Ask(number(words[2])), Integer.class));
            case "once", "repeat" -> timerIds.put(words[1], arm(words));
            case "frame" -> timerIds.put(words[1], timers.newFrameTimer(1, words[1]));
            case "stop" -> result(timers.remove(known(timerIds, words[1])));
            case "wait" -> watch(words[1], timers.waitAsync(Long.parseLong(words[2]), world.root()));
            case "till" -> watch(words[1], timers.waitTillAsync(world.now() + Long.parseLong(words[2]), world.root()));
            case "cancel" -> known(waits, words[1]).cancel(false);
            case "advance" -> clock.advance(Long.parseLong(words[1]));
            case "tick" -> world.tick();
            case "load" -> world.load();
            default -> throw new AssertionError("No operation is called " + words[0]);
        }
    }

    private Entity create(String[] words) {
        nextName = words[1];
        Class<? extends Entity> type = type(words[2]);
        Entity parent = entity(words[3]);
        Object[] a = Arrays.stream(words).skip(4).map(Integer::valueOf).toArray();
        boolean component = words[0].equals("component");
        return switch (a.length) {
            case 0 -> component ? parent.addComponent(type) : parent.addChild(type);
            case 1 -> component ? parent.addComponent(type, a[0]) : parent.addChild(type, a[0]);
            case 2 -> component ? parent.addComponent(type, a[0], a[1]) : parent.addChild(type, a[0], a[1]);
            case 3 -> component ? parent.addComponent(type, a[0], a[1], a[2]) : parent.addChild(type, a[0], a[1], a[2]);
            default ->
                component
                        ? parent.addComponent(type, a[0], a[1], a[2], a[3])
                        : parent.addChild(type, a[0], a[1], a[2], a[3]);
        };
    }

    private long arm(String[] words) {
        long millis = Long.parseLong(words[2]);
        int invokeId = words.length == 3 ? 1 : 2;
        Object args = words.length == 3 ? words[1] : entity(words[3]);
        return words[0].equals("once")
                ? timers.newOnceTimer(world.now() + millis, invokeId, args)
                : timers.newRepeatedTimer(millis, invokeId, args);
    }

    private void watch(String name, CompletableFuture<Void> wait) {
        waits.put(name, wait);
        wait.thenRun(() -> callback("wait", name, time()));
    }

    private void look(Entity found) {
        result(found == null ? null : sortedNames(found.children()) + " " + sortedNames(found.components()));
    }

    private List<String> sortedNames(EntityView<Entity> view) {
        return view.stream().map(names::get).sorted().toList();
    }

    private void bind(Entity entity) {
        entities.put(nextName, entity);
        instanceIds.put(nextName, entity.instanceId());
        names.put(entity, nextName);
    }

    private void result(Object value) {
        log.add("= " + spell(value));
    }

    private String spell(Object word) {
        return word instanceof Entity entity ? names.get(entity) : String.valueOf(word);
    }

    private Entity entity(String name) {
        return known(entities, name);
    }

    /** An error, so that a fault of the replay is never logged as an operation that threw. */
    private static <T> T known(Map<String, T> named, String name) {
        if (!named.containsKey(name)) {
            throw new AssertionError("Nothing is called " + name);
        }
        return named.get(name);
    }

    private static Class<? extends Entity> type(String name) {
        return Arrays.stream(Cast.class.getDeclaredClasses())
                .filter(type -> type.getSimpleName().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("The cast has no " + name))
                .asSubclass(Entity.class);
    }

    private static Object event(String name, int value) {
        return switch (name) {
            case "Hit" -> new Cast.Hit(value);
            case "Heal" -> new Cast.Heal(value);
            case "Quiet" -> new Cast.Quiet(value);
            default -> throw new AssertionError("No event is called " + name);
        };
    }

    private static int number(String word) {
        return Integer.parseInt(word);
    }
}
