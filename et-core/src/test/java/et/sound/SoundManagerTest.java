package et.sound;

import static et.support.Threads.elsewhere;
import static et.support.Threads.thrownElsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import et.Et;
import et.core.Entity;
import et.core.Scene;
import et.core.World;
import et.event.EventSystem;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class SoundManagerTest extends WithFakeHelper {
    private static final Duration FADE = Duration.ofMillis(200);

    static final class Unit extends Entity {}

    static final class Cave extends Scene {}

    @Test
    void serialIdsCountFromOneWhateverBecomesOfTheSounds() {
        assertThat(sounds.playSound("a", "fx")).isEqualTo(1);
        assertThat(sounds.playSound("b", "nowhere")).isEqualTo(2);
        assertThat(SoundManager.of(world.root()).playSound("c", "fx")).isEqualTo(3);
        assertThat(events).as("events inside playSound").isEmpty();

        world.tick();

        assertThat(events).extracting(SoundEvent::serialId).containsExactlyInAnyOrder(1, 2, 3);
    }

    @Test
    void theParametersReachTheAgent() {
        PlaySoundParams params = PLAIN.withPriority(3)
                .withVolume(0.5)
                .withPitch(2)
                .withPan(-1)
                .withLoop(true)
                .withStartTime(Duration.ofSeconds(4))
                .withFadeIn(FADE);
        sounds.playSound("a", "fx", params);
        world.tick();

        assertThat(helper.agentOf("a").params)
                .hasToString(
                        "PlaySoundParams[priority=3, volume=0.5, pitch=2.0, pan=-1.0, loop=true, startTime=PT4S, fadeIn=PT0.2S, mute=false]");
    }

    @Test
    void framesGoOnWhileAnotherThreadLoadsAndChangesMadeMeanwhileCount() {
        var load = helper.delay("slow");
        int serialId = playNow("slow", 0);
        sounds.setPitch(serialId, 2);
        fx.setVolume(0.5);
        world.tick();
        assertThat(sounds.isLoadingSound(serialId)).isTrue();

        elsewhere(() -> load.complete("slow"));
        assertThat(helper.playing()).isEmpty();
        world.tick();

        assertThat(sounds.isLoadingSound(serialId)).isFalse();
        assertThat(events).containsExactly(new SoundStarted(serialId, "slow", "fx"));
        assertThat(helper.agentOf("slow").params)
                .extracting(PlaySoundParams::pitch, PlaySoundParams::volume)
                .containsExactly(2.0, 0.5);
    }

    @Test
    void aSoundStoppedWhileLoadingNeverPlaysAndItsAssetGoesBack() {
        var load = helper.delay("slow");
        assertThat(sounds.stopSound(playNow("slow", 0), FADE)).isTrue();
        load.complete("slow");
        world.tick();

        assertThat(news()).containsExactly("slow STOPPED");
        assertThat(helper.playing()).isEmpty();
        assertThat(helper.released).containsExactly("slow");
    }

    @Test
    void theFailedLoadOfAStoppedSoundIsNoNews() {
        var load = helper.delay("slow");
        sounds.stopSound(playNow("slow", 0));
        load.completeExceptionally(new IOException("gone"));
        world.tick();

        assertThat(news()).containsExactly("slow STOPPED");
    }

    @Test
    void aSoundPausedWhileLoadingStartsWhenResumed() {
        int serialId = sounds.playSound("a", "fx");
        sounds.pauseSound(serialId);
        world.tick();
        assertThat(helper.playing()).isEmpty();

        sounds.resumeSound(serialId, FADE);
        world.tick();

        assertThat(helper.agentOf("a").params.fadeIn()).isEqualTo(FADE);
    }

    @Test
    void eachFailureHasItsReason() {
        sounds.addSoundGroup("empty", 0);
        helper.delay("cancelled").cancel(false);
        helper.delay("null").complete(null);
        sounds.playSound("a", "nowhere");
        sounds.playSound("b", "empty");
        for (String asset : new String[] {"unloadable", "cancelled", "null", "unplayable", "good"}) {
            sounds.playSound(asset, "fx");
        }
        world.tick();

        assertThat(news())
                .containsExactly(
                        "a SOUND_GROUP_NOT_EXIST",
                        "b SOUND_GROUP_HAS_NO_AGENT",
                        "unloadable LOAD_ASSET_FAILURE",
                        "cancelled LOAD_ASSET_FAILURE",
                        "null LOAD_ASSET_FAILURE",
                        "unplayable SET_SOUND_ASSET_FAILURE",
                        "good started");
        assertThat(fx.soundAgents()).filteredOn(SoundAgent::isFree).hasSize(2);
    }

    @Test
    void aFailedLoadCarriesTheHelpersError() {
        var error = new IOException("the disk is gone");
        helper.delay("a").completeExceptionally(error);
        playNow("a", 0);

        assertThat(events)
                .containsExactly(new SoundFailed(
                        1,
                        "a",
                        "fx",
                        PlaySoundErrorCode.LOAD_ASSET_FAILURE,
                        "Cannot play \"a\": the disk is gone",
                        error));
    }

    @Test
    void pauseResumeAndStopPassOnTheirFadesAndSayWhetherTheyApplied() {
        int serialId = playNow("a", 0);

        assertThat(sounds.resumeSound(serialId)).isFalse();
        assertThat(sounds.pauseSound(serialId, Duration.ofMillis(10))).isTrue();
        assertThat(sounds.pauseSound(serialId)).isFalse();
        assertThat(sounds.resumeSound(serialId, Duration.ofMillis(20))).isTrue();
        assertThat(sounds.stopSound(serialId, Duration.ofMillis(30))).isTrue();
        assertThat(sounds.pauseSound(serialId)).isFalse();
        world.tick();

        assertThat(helper.calls).containsExactly("pause a 10", "resume a 20", "stop a 30");
        assertThat(news()).containsExactly("a started");

        helper.finish("a");
        world.tick();
        assertThat(news()).containsExactly("a STOPPED");
    }

    @Test
    void aPausedSoundStopsWithoutWaitingForAFade() {
        int serialId = playNow("a", 0);
        sounds.pauseSound(serialId);
        sounds.stopSound(serialId, FADE);

        assertThat(fx.soundAgents()).allMatch(SoundAgent::isFree);
    }

    @Test
    void aStaleIdDoesNotTouchTheSoundThatTookItsAgent() {
        sounds.addSoundGroup("solo", 1);
        int stale = sounds.playSound("old", "solo");
        sounds.playSound("new", "solo");
        world.tick();

        assertThat(sounds.stopSound(stale)).isFalse();
        assertThat(sounds.pauseSound(stale)).isFalse();
        assertThat(sounds.setPan(stale, 1)).isFalse();
        assertThat(helper.calls).containsExactly("stop old 0");
        assertThat(helper.agentOf("new").params.pan()).isZero();
    }

    @Test
    void loadedAndLoadingSoundsAreStoppedApartOrTogether() {
        playNow("a", 0);
        sounds.playSound("b", "fx");
        sounds.stopAllLoadedSounds();
        world.tick();
        assertThat(helper.playing()).containsExactly("b");

        sounds.playSound("c", "fx");
        sounds.stopAllLoadingSounds();
        world.tick();
        assertThat(helper.playing()).containsExactly("b");

        sounds.playSound("d", "fx");
        sounds.stopAllSounds();
        world.tick();
        assertThat(helper.playing()).isEmpty();
        assertThat(helper.released).containsExactlyInAnyOrder("a", "b", "c", "d");
    }

    @Test
    void aBoundSoundStopsWhenItsOwnerIsDisposedOrDetached() {
        Unit disposed = world.root().addChild(Unit.class);
        Unit detached = world.root().addChild(Unit.class);
        sounds.playSound("a", "fx", PLAIN, disposed);
        sounds.playSound("b", "fx", PLAIN, detached);
        playNow("unbound", 0);
        sounds.playSound("loading", "fx", PLAIN, disposed);
        news();

        disposed.dispose();
        detached.detach();

        assertThat(helper.playing()).containsExactly("unbound");
        world.tick();
        assertThat(news()).containsExactlyInAnyOrder("a STOPPED", "b STOPPED", "loading STOPPED");
    }

    @Test
    void anOwnerThatOutlivesItsSoundStopsNothing() {
        Unit unit = world.root().addChild(Unit.class);
        sounds.addSoundGroup("solo", 1);
        sounds.playSound("bound", "solo", PLAIN, unit);
        sounds.playSound("next", "solo");
        world.tick();

        unit.dispose();
        world.tick();

        assertThat(news()).containsExactly("bound started", "bound REPLACED", "next started");
    }

    @Test
    void eventsArePublishedInTheOwnersSceneOrAtTheRootOnceThatIsGone() {
        Cave cave = world.root().addChild(Cave.class);
        var inCave = new ArrayList<SoundEvent>();
        var atRoot = new ArrayList<SoundEvent>();
        EventSystem.of(world).on(SoundEvent.class).in(cave).subscribe(inCave::add);
        EventSystem.of(world).on(SoundEvent.class).in(world.root()).subscribe(atRoot::add);
        sounds.playSound("drip", "fx", PLAIN, cave.addChild(Unit.class));
        world.tick();
        cave.dispose();
        world.tick();

        assertThat(inCave).containsExactly(new SoundStarted(1, "drip", "fx"));
        assertThat(atRoot).containsExactly(new SoundFinished(1, "drip", "fx", SoundFinished.Reason.STOPPED));
    }

    @Test
    void aHandlerFollowsOneSoundWithAnotherInTheSameFrame() {
        int intro = playNow("intro", 0);
        playNow("other", 0);
        EventSystem.of(world).on(SoundFinished.class).subject(intro).subscribe(end -> sounds.playSound("verse", "fx"));
        helper.finish("other");
        helper.finish("intro");
        world.tick();

        assertThat(helper.playing()).containsExactly("verse");
    }

    @Test
    void aHandlerThatRetriesEveryFailureDoesNotHoldTheFrame() {
        EventSystem.of(world).subscribe(SoundFailed.class, failed -> sounds.playSound("a", "nowhere"));
        sounds.playSound("a", "nowhere");
        world.tick();

        assertThat(events).hasSize(2);
    }

    @Test
    void closingTheWorldStopsEverythingAndEveryAssetGoesBackOnce() {
        var load = helper.delay("late");
        for (int priority : new int[] {1, 1, 1, 0, 2}) {
            playNow("hit" + helper.loaded.size(), priority);
        }
        playNow("late", 0);
        sounds.playSound("ready", "fx");

        world.close();
        load.complete("late");

        assertThat(helper.playing()).isEmpty();
        assertThat(helper.released).containsExactlyInAnyOrderElementsOf(helper.loaded);
        assertThatIllegalStateException()
                .isThrownBy(() -> sounds.playSound("a", "fx"))
                .withMessageContaining("closed");
    }

    @Test
    void badArgumentsAreRefusedAndUseUpNoSerialId() {
        Unit gone = world.root().addChild(Unit.class);
        gone.dispose();

        assertThatIllegalArgumentException().isThrownBy(() -> sounds.playSound(null, "fx"));
        assertThatIllegalArgumentException().isThrownBy(() -> sounds.playSound("a", null));
        assertThatIllegalArgumentException().isThrownBy(() -> sounds.playSound("a", "fx", null));
        assertThatIllegalArgumentException().isThrownBy(() -> sounds.stopSound(7, Duration.ofMillis(-1)));
        assertThatIllegalArgumentException().isThrownBy(() -> sounds.setVolume(7, 1.5));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PLAIN.withPitch(0))
                .withMessage("pitch is 0.0. Pass 0.125 to 8.0.");
        assertThatIllegalArgumentException().isThrownBy(() -> PLAIN.withPan(Double.NaN));
        assertThatIllegalStateException().isThrownBy(() -> sounds.playSound("a", "fx", PLAIN, gone));
        assertThatIllegalStateException().isThrownBy(() -> sounds.playSound("a", "fx", PLAIN, new Unit()));
        try (World other = Et.builder().start()) {
            assertThatIllegalArgumentException().isThrownBy(() -> sounds.playSound("a", "fx", PLAIN, other.root()));
        }

        assertThat(sounds.playSound("a", "fx")).isEqualTo(1);
    }

    @Test
    void anotherThreadIsToldWhatToCall() {
        for (Runnable call :
                new Runnable[] {() -> sounds.playSound("a", "fx"), sounds::stopAllSounds, () -> fx.setMute(true)}) {
            assertThat(thrownElsewhere(call))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContainingAll(Thread.currentThread().getName(), "execute");
        }
    }

    @Test
    void aWorldWithoutAHelperSaysHowToGiveItOne() {
        try (World silent = Et.builder().start()) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> SoundManager.of(silent))
                    .withMessageContaining("singleton(SoundHelper.class");
        }
    }
}
