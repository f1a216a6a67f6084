package et.model;

import static org.assertj.core.api.Assertions.fail;

import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/**
 * Plays random scripts on a real world and on a naive model of one, and compares what each logs.
 *
 * <p>{@code -Det.model.tries=N} sets the number of scripts, and {@code -Det.model.seed=S} draws other ones. A failure
 * shows the log of the smallest script that still fails, up to the first line that differs.
 */
@Tag("both-paths")
@Tag("slow")
class ModelTest {
    @Property(afterFailure = AfterFailureMode.RANDOM_SEED)
    @AddLifecycleHook(FromSystemProperties.class)
    void aWorldDoesWhatItsModelDoes(@ForAll("scripts") Script script) {
        if (disagree(script)) {
            fail(report(script.shrink(ModelTest::disagree)));
        }
    }

    @Provide
    Arbitrary<Script> scripts() {
        return Arbitraries.randomValue(Script::random);
    }

    static boolean disagree(Script script) {
        return !Player.play(script, RealStage::new).equals(Player.play(script, ModelStage::new));
    }

    static String report(Script script) {
        List<String> real = Player.play(script, RealStage::new);
        List<String> model = Player.play(script, ModelStage::new);
        int same = 0;
        while (same < Math.min(real.size(), model.size()) && real.get(same).equals(model.get(same))) {
            same++;
        }
        return real.stream()
                        .limit(same)
                        .filter(line -> !line.startsWith(Player.STATE))
                        .collect(Collectors.joining("\n", "Both log:\n", "\n"))
                + "Then the world logs:\n" + next(real, same) + "\nBut the model logs:\n" + next(model, same);
    }

    private static String next(List<String> log, int from) {
        return log.stream().skip(from).limit(3).collect(Collectors.joining("\n"));
    }

    static final class FromSystemProperties implements AroundPropertyHook {
        @Override
        public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
            context.attributes().setTries(Integer.getInteger("et.model.tries", 300));
            context.attributes().setSeed(System.getProperty("et.model.seed", "1"));
            return property.execute();
        }
    }
}
