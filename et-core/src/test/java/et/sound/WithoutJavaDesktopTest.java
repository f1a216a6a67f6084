package et.sound;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.World;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class WithoutJavaDesktopTest {
    /** Runs a world without sound, and then one with the sound logic and a helper of its own. */
    static final class Server {
        public static void main(String[] args) {
            try (World world = Et.builder().start()) {
                world.tick();
            }
            var helper = new FakeSoundHelper();
            try (World world = Et.builder().singleton(SoundHelper.class, helper).start()) {
                SoundManager.of(world).addSoundGroup("fx", 1);
                SoundManager.of(world).playSound("bell", "fx");
                world.tick();
                System.out.println("playing " + helper.playing());
            }
        }
    }

    @Test
    void aServerLoadsNoneOfJavaDesktopUnlessItUsesTheJavaSoundHelper() throws Exception {
        Process server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Xlog:class+load",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Server.class.getName())
                .redirectErrorStream(true)
                .start();
        var lines = new String(server.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toList();

        assertThat(lines).filteredOn(line -> line.contains("playing [bell]")).hasSize(1);
        assertThat(lines)
                .filteredOn(line -> line.contains(" et.sound.SoundManager "))
                .hasSize(1);
        assertThat(lines)
                .filteredOn(line ->
                        line.matches(".*(jrt:/java\\.desktop| javax\\.sound\\.| java\\.awt\\.| java\\.beans\\.).*"))
                .isEmpty();
        assertThat(server.waitFor()).isZero();
    }
}
