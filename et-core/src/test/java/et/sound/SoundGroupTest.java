package et.sound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class SoundGroupTest extends WithFakeHelper {
    @Test
    void groupsAreFoundByNameAndListedInTheOrderAdded() {
        SoundGroup ambience = sounds.addSoundGroup("ambience", 2);

        assertThat(sounds.hasSoundGroup("ambience")).isTrue();
        assertThat(sounds.hasSoundGroup("music")).isFalse();
        assertThat(sounds.getSoundGroup("ambience")).isSameAs(ambience);
        assertThat(sounds.getAllSoundGroups()).containsExactly(fx, ambience);
        assertThat(ambience.soundAgents()).hasSize(2).allMatch(SoundAgent::isFree);
    }

    @Test
    void aGroupTellsItsSettings() {
        assertThat(fx.isMute()).isFalse();
        fx.setMute(true);
        assertThat(fx.isMute()).isTrue();

        assertThat(fx.avoidsBeingReplacedBySamePriority()).isFalse();
        fx.setAvoidBeingReplacedBySamePriority(true);
        assertThat(fx.avoidsBeingReplacedBySamePriority()).isTrue();
    }

    @Test
    void aBadGroupIsRefusedAndNothingChanges() {
        assertThatIllegalStateException()
                .isThrownBy(() -> sounds.addSoundGroup("fx", 1))
                .withMessageContaining("\"fx\"");
        assertThatIllegalArgumentException().isThrownBy(() -> sounds.addSoundGroup(" ", 1));
        assertThatIllegalArgumentException().isThrownBy(() -> sounds.addSoundGroup("ui", -1));
        assertThatIllegalArgumentException().isThrownBy(() -> sounds.addSoundGroup("ui", Integer.MAX_VALUE));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> sounds.getSoundGroup("ui"))
                .withMessageContaining("[fx]");
        assertThatIllegalArgumentException().isThrownBy(() -> fx.setVolume(Double.NaN));

        assertThat(sounds.getAllSoundGroups()).containsExactly(fx);
        assertThat(fx.volume()).isEqualTo(1);
    }

    @Test
    void aFreeAgentIsTakenBeforeAnySoundIsReplaced() {
        playNow("low", Integer.MIN_VALUE);
        playNow("high", Integer.MAX_VALUE);
        playNow("middle", 0);

        assertThat(helper.playing()).containsExactlyInAnyOrder("low", "high", "middle");
    }

    @Test
    void aFullGroupGivesUpItsLowestPriorityAndNotItsOldest() {
        playNow("a", 2);
        playNow("b", 1);
        playNow("c", 3);
        news();

        playNow("alarm", 9);

        assertThat(news()).containsExactly("b REPLACED", "alarm started");
        assertThat(helper.playing()).containsExactlyInAnyOrder("a", "c", "alarm");
    }

    @Test
    void amongEqualsTheOneThatStartedFirstIsReplaced() {
        var slowLoad = helper.delay("askedFirst");
        playNow("askedFirst", 1);
        playNow("startedFirst", 1);
        playNow("c", 1);
        slowLoad.complete("askedFirst");
        world.tick();
        news();

        playNow("x", 2);
        playNow("y", 2);

        assertThat(news()).containsExactly("startedFirst REPLACED", "x started", "c REPLACED", "y started");
    }

    @Test
    void anEqualPriorityReplacesOnlyIfTheGroupAllowsIt() {
        playNow("a", 1);
        playNow("b", 1);
        playNow("c", 1);
        news();

        playNow("allowed", 1);
        fx.setAvoidBeingReplacedBySamePriority(true);
        playNow("avoided", 1);
        playNow("higher", 2);

        assertThat(news())
                .containsExactly(
                        "a REPLACED",
                        "allowed started",
                        "avoided IGNORED_DUE_TO_LOW_PRIORITY",
                        "b REPLACED",
                        "higher started");
    }

    @Test
    void aLowerPriorityGoesBeforeAnOlderEqualOne() {
        playNow("equal", 5);
        playNow("lower", 4);
        playNow("higher", 6);

        playNow("new", 5);

        assertThat(helper.playing()).containsExactlyInAnyOrder("equal", "higher", "new");
    }

    @Test
    void anAgentThatIsPausedOrFadingOutIsNotFree() {
        sounds.pauseSound(playNow("paused", 1));
        sounds.stopSound(playNow("fading", 1), Duration.ofSeconds(1));
        playNow("playing", 1);
        news();

        playNow("low", 0);

        assertThat(news()).containsExactly("low IGNORED_DUE_TO_LOW_PRIORITY");
        assertThat(fx.soundAgents()).extracting(SoundAgent::serialId).containsExactly(1, 2, 3);
        assertThat(fx.soundAgents()).extracting(SoundAgent::isPaused).containsExactly(true, false, false);
    }

    @Test
    void anAgentIsFreeInTheFrameThatItsSoundEnds() {
        playNow("a", 1);
        playNow("b", 1);
        playNow("c", 1);
        news();

        helper.finish("b");
        playNow("low", 0);

        assertThat(news()).containsExactly("b COMPLETED", "low started");
    }

    @Test
    void theVolumeIsTheGroupsTimesTheSoundsAndFollowsBoth() {
        fx.setVolume(0.5);
        int serialId = sounds.playSound("a", "fx", PLAIN.withVolume(0.5));
        world.tick();
        var agent = helper.agentOf("a");
        assertThat(agent.params.volume()).isEqualTo(0.25);

        fx.setVolume(0.25);
        assertThat(agent.params.volume()).isEqualTo(0.125);

        sounds.setVolume(serialId, 1);
        assertThat(agent.params.volume()).isEqualTo(0.25);
    }

    @Test
    void eitherMuteSilencesASoundAndLiftingBothRestoresItsVolume() {
        int serialId = sounds.playSound("a", "fx", PLAIN.withVolume(0.5).withMute(true));
        world.tick();
        var agent = helper.agentOf("a");
        assertThat(agent.params.volume()).isZero();

        fx.setMute(true);
        sounds.setMute(serialId, false);
        assertThat(agent.params.volume()).isZero();

        fx.setMute(false);
        assertThat(agent.params.volume()).isEqualTo(0.5);
    }

    @Test
    void groupsShareNeitherAgentsNorVolume() {
        sounds.addSoundGroup("music", 1);
        sounds.playSound("theme", "music", PLAIN.withPriority(-5));
        for (int i = 0; i < 5; i++) {
            playNow("hit" + i, 9);
        }
        fx.setMute(true);

        assertThat(helper.playing()).containsExactlyInAnyOrder("theme", "hit2", "hit3", "hit4");
        assertThat(helper.agentOf("theme").params.volume()).isEqualTo(1);
    }
}
