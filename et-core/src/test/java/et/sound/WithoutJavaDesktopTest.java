package et.sound;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.World;
import et.support.Jvm;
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
        var lines = Jvm.run("-Xlog:class+load", Server.class).lines().toList();

        assertThat(lines).filteredOn(line -> line.contains("playing [bell]")).hasSize(1);
        assertThat(lines)
                .filteredOn(line -> line.contains(" et.sound.SoundManager "))
                .hasSize(1);
        assertThat(lines)
                .filteredOn(line ->
                        line.matches(".*(jrt:/java\\.desktop| javax\\.sound\\.| java\\.awt\\.| java\\.beans\\.).*"))
                .isEmpty();
    }
}
