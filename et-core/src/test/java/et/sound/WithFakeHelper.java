package et.sound;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.Failure;
import et.core.ManualClock;
import et.core.World;
import et.event.EventSystem;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A world with a fake helper and a group "fx" of three agents. */
abstract class WithFakeHelper {
    static final PlaySoundParams PLAIN = PlaySoundParams.DEFAULT;

    final FakeSoundHelper helper = new FakeSoundHelper();
    final List<SoundEvent> events = new ArrayList<>();
    final List<Failure> failures = new ArrayList<>();
    World world;
    SoundManager sounds;
    SoundGroup fx;

    @BeforeEach
    void start() {
        world = Et.builder()
                .clock(new ManualClock(0))
                .onFailure(failures::add)
                .singleton(SoundHelper.class, helper)
                .start();
        EventSystem.of(world).subscribe(SoundEvent.class, events::add);
        sounds = SoundManager.of(world);
        fx = sounds.addSoundGroup("fx", 3);
    }

    @AfterEach
    void close() {
        world.close();
        assertThat(failures).isEmpty();
    }

    int playNow(String asset, int priority) {
        int serialId = sounds.playSound(asset, "fx", PLAIN.withPriority(priority));
        world.tick();
        return serialId;
    }

    /** The events since the last call, in a word or two each. */
    List<String> news() {
        List<String> news = events.stream().map(WithFakeHelper::describe).toList();
        events.clear();
        return news;
    }

    private static String describe(SoundEvent event) {
        if (event instanceof SoundFinished finished) {
            return event.assetName() + " " + finished.reason();
        }
        return event.assetName() + " " + (event instanceof SoundFailed failed ? failed.errorCode() : "started");
    }
}
