package et.docs;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.Entity;
import et.core.World;
import et.core.WorldSingleton;
import et.event.EventSystem;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

/** The small module that docs/writing-a-module.md quotes. */
class WritingAModuleTest {
    interface VoiceHelper {
        /** Starts to speak, and completes on any thread when done. */
        CompletionStage<Void> speak(String text);
    }

    record LineSpoken(String text) {}

    @WorldSingleton
    static final class Narrator {
        private final World world;
        private final VoiceHelper helper;

        Narrator(World world, VoiceHelper helper) {
            this.world = world;
            this.helper = helper;
        }

        static Narrator of(Entity entity) {
            return entity.world().singleton(Narrator.class);
        }

        void say(Entity speaker, String text) {
            var spoken = speaker.await(helper.speak(text));
            world.observe(spoken.thenRun(() -> speaker.publish(new LineSpoken(text))));
        }
    }

    static final class Guard extends Entity {}

    @Test
    void aLineIsReportedOnlyIfItsSpeakerIsStillThere() {
        var speech = new CompletableFuture<Void>();
        var heard = new ArrayList<LineSpoken>();
        VoiceHelper fake = text -> speech;
        try (World world = Et.builder().singleton(VoiceHelper.class, fake).start()) {
            EventSystem.of(world).subscribe(LineSpoken.class, heard::add);
            Guard stays = world.root().addChild(Guard.class);
            Guard falls = world.root().addChild(Guard.class);
            Narrator.of(stays).say(stays, "Halt!");
            Narrator.of(falls).say(falls, "Who goes there?");

            falls.dispose();
            speech.complete(null);
            world.tick();

            assertThat(heard).containsExactly(new LineSpoken("Halt!"));
        }
    }
}
