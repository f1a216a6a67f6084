package et.model;

import et.model.Step.Act;
import et.model.Step.Trap;
import et.model.Step.Verb;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The steps of one game. Each trap springs once, so every script ends. */
record Script(List<Step> steps) {
    private static final int MAX_STEPS = 80;
    private static final int MAX_NESTING = 3;

    /** Each script leaves some verbs and hooks out, so that the others meet far more often than in an even mix. */
    static Script random(Random random) {
        List<Verb> verbs = Arrays.stream(Verb.values())
                .filter(verb -> verb == Verb.CREATE || random.nextInt(3) > 0)
                .flatMap(verb -> Collections.nCopies(verb.weight, verb).stream())
                .toList();
        List<Hook> hooks = random.ints(1 + random.nextInt(8), 0, Hook.values().length)
                .mapToObj(index -> Hook.values()[index])
                .toList();
        List<Step> steps = draw(random, List.of(Verb.CREATE), hooks, random.nextInt(8), MAX_NESTING);
        steps.addAll(draw(random, verbs, hooks, 1 + random.nextInt(MAX_STEPS), 0));
        return new Script(steps);
    }

    /** Drops steps, at any depth, for as long as the script goes on failing. */
    Script shrink(Predicate<Script> fails) {
        Script smallest = this;
        while (true) {
            Optional<Script> smaller =
                    simpler(smallest.steps).map(Script::new).filter(fails).findFirst();
            if (smaller.isEmpty()) {
                return smallest;
            }
            smallest = smaller.get();
        }
    }

    @Override
    public String toString() {
        return "a script of " + steps.size() + " steps";
    }

    private static List<Step> draw(Random random, List<Verb> verbs, List<Hook> hooks, int count, int nesting) {
        List<Step> steps = new ArrayList<>();
        while (steps.size() < count) {
            if (nesting < MAX_NESTING && random.nextInt(3) == 0) {
                Hook hook = hooks.get(random.nextInt(hooks.size()));
                int skip = Math.max(0, random.nextInt(6) - 3);
                steps.add(new Trap(hook, skip, draw(random, verbs, hooks, 1 + random.nextInt(4), nesting + 1)));
                if (random.nextBoolean()) {
                    hook.bait.forEach(verb -> steps.add(new Act(verb, random.nextLong())));
                }
            } else {
                steps.add(new Act(verbs.get(random.nextInt(verbs.size())), random.nextLong()));
            }
        }
        return steps;
    }

    private static Stream<List<Step>> simpler(List<Step> steps) {
        return IntStream.iterate(steps.size() - 1, at -> at >= 0, at -> at - 1)
                .boxed()
                .flatMap(at -> standIns(steps.get(at)).map(standIn -> {
                    List<Step> changed = new ArrayList<>(steps);
                    changed.remove((int) at);
                    changed.addAll(at, standIn);
                    return changed;
                }));
    }

    private static Stream<List<Step>> standIns(Step step) {
        if (step instanceof Trap trap) {
            return Stream.concat(
                    Stream.of(List.of(), trap.body()),
                    simpler(trap.body()).map(body -> List.of(new Trap(trap.hook(), trap.skip(), body))));
        }
        return Stream.of(List.of());
    }
}
