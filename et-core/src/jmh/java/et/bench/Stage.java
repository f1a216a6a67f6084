package et.bench;

import et.Et;
import et.core.Scene;
import et.core.World;
import et.inspect.Inspector;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.Recording;

/** A started world with a battle scene. Closing it fails the run if any callback threw. */
final class Stage implements AutoCloseable {
    final World world;
    final Scene scene;

    private final List<Throwable> failures = new ArrayList<>();
    private final Runnable stopWatching;

    Stage(Et.Builder builder) {
        this(builder, "et");
    }

    /** The variant says what watches the world: nothing, the inspector or Flight Recorder. */
    Stage(Et.Builder builder, String variant) {
        world = builder.onFailure(failure -> failures.add(failure.cause())).start();
        scene = world.root().addChild(Scenes.Battle.class);
        stopWatching = switch (variant) {
            case "et", "et-unwatched" -> () -> {};
            case "et-inspector" -> Inspector.start(world, 0)::close;
            case "et-recorder" -> startRecording();
            default -> throw Verify.unknown(variant);
        };
    }

    /** Enables our events alone, each with its default threshold. */
    private Runnable startRecording() {
        var recording = new Recording();
        List.of("et.Frame", "et.SlowHandler", "et.Failure").forEach(recording::enable);
        recording.start();
        world.tick(); // A world notices a recording before a frame.
        return recording::close;
    }

    /** The first {@code each} generated handlers of each event type numbered from {@code from} up to {@code to}. */
    static Class<?>[] handlers(int from, int to, int each) {
        Class<?>[] handlers = new Class<?>[(to - from) * each];
        for (int i = 0; i < handlers.length; i++) {
            handlers[i] = Generated.type(Sources.handler(from + i / each, i % each));
        }
        return handlers;
    }

    @Override
    public void close() {
        stopWatching.run();
        world.close();
        if (!failures.isEmpty()) {
            throw new IllegalStateException(failures.size() + " callbacks failed", failures.get(0));
        }
    }
}
