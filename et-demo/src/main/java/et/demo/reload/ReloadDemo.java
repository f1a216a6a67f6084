package et.demo.reload;

import et.Et;
import et.core.ManualClock;
import et.core.World;
import et.demo.Demo;
import et.demo.DemoProgram;
import et.reload.CodeLoader;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Two dummies and their timers live through three versions of the rule that hurts them. */
@Demo(name = "reload", summary = "Compiles three versions of a damage rule, one broken, and swaps them into a world")
public final class ReloadDemo implements DemoProgram {
    private static final int SECONDS_PER_VERSION = 2;

    @Override
    public void run(List<String> args, PrintStream out) throws IOException {
        if (!args.isEmpty()) {
            throw new IllegalArgumentException("reload takes no arguments, but was given " + args + ".");
        }
        var clock = new ManualClock(0);
        try (RuleCompiler compiler = new RuleCompiler();
                CodeLoader code = CodeLoader.of(compiler.compile(1), "et.demo.reload.rules");
                World world = Et.builder()
                        .scan("et.demo.reload")
                        .catalog(code.load())
                        .clock(clock)
                        .start()) {
            world.root().addChild(Dummy.class, "straw", 0);
            world.root().addChild(Dummy.class, "iron", 7);
            out.println("Version 1: every blow lands in full.");
            play(world, clock, out);

            out.println("Version 2: armour softens a blow.");
            compiler.compile(2);
            out.println(outcomeOf(code.reload(world)));
            play(world, clock, out);

            out.println("Version 3: blows count double, but there is a slip in the code.");
            compiler.compile(3);
            out.println(outcomeOf(code.reload(world)));
            play(world, clock, out);
        }
    }

    /** The world's thread has asked between frames, so the reload is over already. */
    private static String outcomeOf(CompletableFuture<Void> reload) {
        return reload.handle((done, problem) ->
                        problem == null ? "Swapped in." : "Refused, and the old rule runs on: " + problem.getMessage())
                .join();
    }

    private static void play(World world, ManualClock clock, PrintStream out) {
        for (int second = 0; second < SECONDS_PER_VERSION; second++) {
            clock.advance(1000);
            world.tick();
            String dummies =
                    world.instances(Dummy.class).stream().map(Dummy::toString).collect(Collectors.joining(", "));
            out.println("   " + world.now() / 1000 + " s  " + dummies);
        }
    }
}
