package et.docs;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.World;
import et.demo.reload.Dummy;
import et.reload.CodeLoader;
import et.scan.Catalog;
import et.timer.TimerComponent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloadPageTest {
    private static final String MODEL = "et.demo.reload";

    @Test
    @Tag("slow")
    void aWatchedWorldTakesUpANewBuild(@TempDir Path rules) throws Exception {
        Path source = Files.writeString(rules.resolve("Rule.java"), "package game.rules; class Rule {}");
        compile(source, rules);

        try (CodeLoader code = CodeLoader.of(rules, "game.rules");
                World world = Et.builder().scan(MODEL).catalog(code.load()).start()) {
            code.watch(world);
            stopAtTheNextBuild(world, source, rules);
            world.run(30);

            assertThat(world.catalog().type("game.rules.Added")).isNotNull();
            assertThat(world.catalog().allTypes()).contains(Dummy.class);
        }
    }

    private static void stopAtTheNextBuild(World world, Path source, Path rules) throws IOException {
        Catalog first = world.catalog();
        long deadline = world.now() + 60_000;
        TimerComponent.of(world).every(10, null, () -> {
            if (world.catalog() != first || world.now() > deadline) {
                world.stop();
            }
        });
        compile(Files.writeString(source, "package game.rules; class Added {}"), rules);
    }

    private static void compile(Path source, Path output) {
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", output.toString(), source.toString()))
                .isZero();
    }
}
