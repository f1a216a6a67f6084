package et.bench;

import et.Et;
import et.core.Scene;
import et.event.EventSystem;
import et.event.Routed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Publishes to 64 subjects in turn, each with one listener, while other subjects listen for the same event class. */
public class SubjectBenchmark extends Timed {
    private static final int SUBJECTS = 64;
    private static final int ID_RANGE = 100_000 + SUBJECTS;

    @Param({"et", "hashMap"})
    public String library;

    @Param({"0", "100000"})
    public int others;

    private final Touched[] events = new Touched[BATCH];
    private final List<Counter> counters = new ArrayList<>();
    private final Counter strays = new Counter();
    private final Map<Long, List<Consumer<Touched>>> bySubject = new HashMap<>();
    private Stage stage;
    private Consumer<Touched> publisher;
    private long batches;

    record Touched(long subjectId) implements Routed {}

    private static final class Counter implements Consumer<Touched> {
        long heard;

        @Override
        public void accept(Touched event) {
            heard++;
        }
    }

    @Setup
    public void setUp() {
        Pollution.of(library);
        publisher = switch (library) {
            case "et" -> et();
            case "hashMap" -> this::publishByHand;
            default -> throw Verify.unknown(library);
        };
        // The busy subjects are the same whatever the crowd, and join it at even intervals.
        var ids = new ArrayList<>(IntStream.rangeClosed(1, Math.max(ID_RANGE, others + SUBJECTS))
                .boxed()
                .toList());
        Collections.shuffle(ids, new Random(1));
        int joined = 0;
        for (int subject = 0; subject < SUBJECTS; subject++) {
            counters.add(new Counter());
            subscribe(ids.get(subject), counters.get(subject));
            for (; joined < (long) others * (subject + 1) / SUBJECTS; joined++) {
                subscribe(ids.get(SUBJECTS + joined), strays);
            }
        }
        Arrays.setAll(events, i -> new Touched(ids.get(i % SUBJECTS)));
        Heap.age();
    }

    private Consumer<Touched> et() {
        stage = new Stage(Et.builder());
        EventSystem system = EventSystem.of(stage.world);
        Scene scene = stage.scene;
        return event -> system.publish(scene, event);
    }

    private void subscribe(long subject, Counter listener) {
        if (stage != null) {
            EventSystem.of(stage.world).on(Touched.class).subject(subject).subscribe(listener);
        } else {
            bySubject.computeIfAbsent(subject, key -> new ArrayList<>(1)).add(listener);
        }
    }

    private void publishByHand(Touched event) {
        List<Consumer<Touched>> listeners = bySubject.get(event.subjectId());
        for (int i = 0; i < listeners.size(); i++) {
            listeners.get(i).accept(event);
        }
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void publish() {
        batches++;
        for (Touched event : events) {
            publisher.accept(event);
        }
    }

    @TearDown
    public void verify() {
        if (stage != null) {
            stage.close();
        }
        for (int subject = 0; subject < SUBJECTS; subject++) {
            int inBatch = (BATCH - subject + SUBJECTS - 1) / SUBJECTS;
            Verify.count("events heard by subject " + subject, batches * inBatch, counters.get(subject).heard);
        }
        Verify.count("events heard by other subjects", 0, strays.heard);
    }
}
