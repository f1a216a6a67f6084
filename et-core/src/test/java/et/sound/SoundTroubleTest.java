package et.sound;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import et.Et;
import et.core.World;
import et.support.CapturedLog;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Helpers that throw, and failures to which nobody listens. */
class SoundTroubleTest extends WithFakeHelper {

    @RegisterExtension
    final CapturedLog log = new CapturedLog(SoundManager.class, Level.WARN);

    @Test
    void anAgentThatCannotSayWhetherItHasFinishedLosesItsSoundAndHoldsUpNoOther() {
        playNow("breaks isFinished", 0);
        playNow("step", 0);
        world.tick();

        assertThat(news()).containsExactly("breaks isFinished started", "breaks isFinished STOPPED", "step started");
        assertThat(takeFailures()).containsExactly("isFinished is broken");
    }

    @Test
    void aSoundStartsThoughTheOneThatItReplacesCannotBeStopped() {
        playNow("breaks stop", 0);
        playNow("wind", 1);
        playNow("rain", 1);
        news();

        playNow("alarm", 2);

        assertThat(news()).containsExactly("breaks stop REPLACED", "alarm started");
        assertThat(takeFailures()).containsExactly("stop is broken");
    }

    @Test
    void allSoundsStopThoughOneAssetCannotBeTakenBack() {
        playNow("breaks release", 0);
        playNow("wind", 0);

        sounds.stopAllSounds();

        assertThat(helper.playing()).isEmpty();
        assertThat(takeFailures()).containsExactly("release is broken");
    }

    @Test
    void closingStopsEverySoundThoughOneCannotBeStopped() {
        playNow("breaks stop", 0);
        playNow("wind", 0);

        world.close();

        assertThat(helper.playing()).isEmpty();
        assertThat(helper.released).containsExactly("breaks stop", "wind");
        assertThat(log.lines()).singleElement().asString().contains("closing");
    }

    @Test
    void aFailureThatReachesNobodyIsLoggedOnceButALostContestIsNot() {
        withoutListeners(deaf -> {
            deaf.addSoundGroup("fx", 1);
            deaf.playSound("unloadable", "fx");
            deaf.playSound("unloadable", "fx");
            deaf.playSound("step", "xf");
            deaf.playSound("alarm", "fx", PLAIN.withPriority(1));
            deaf.playSound("step", "fx");
        });

        assertThat(log.lines())
                .satisfiesExactly(
                        first -> assertThat(first).contains("\"step\"", "no group \"xf\"", "SoundFailed"),
                        second -> assertThat(second).contains("\"unloadable\"", "the engine is off"));
    }

    @Test
    void endlessDifferentFailuresDoNotFloodTheLog() {
        withoutListeners(deaf -> IntStream.range(0, 150).forEach(i -> deaf.playSound("step" + i, "xf")));

        assertThat(log.lines()).hasSize(100);
    }

    @Test
    void aFailureThatIsHeardIsNotLogged() {
        playNow("unloadable", 0);

        assertThat(news()).containsExactly("unloadable LOAD_ASSET_FAILURE");
        assertThat(log.lines()).isEmpty();
    }

    private static void withoutListeners(Consumer<SoundManager> requests) {
        try (World deaf =
                Et.builder().singleton(SoundHelper.class, new FakeSoundHelper()).start()) {
            requests.accept(SoundManager.of(deaf));
            deaf.tick();
        }
    }

    private List<String> takeFailures() {
        List<String> messages =
                failures.stream().map(failure -> failure.cause().getMessage()).toList();
        failures.clear();
        return messages;
    }
}
