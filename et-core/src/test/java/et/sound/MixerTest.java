package et.sound;

import static et.sound.Wav.sine;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import et.timer.TimerComponent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MixerTest {
    private static final PlaySoundParams PLAIN = PlaySoundParams.DEFAULT;
    private static final Offset<Double> CLOSE = within(0.001);
    private static final Wav STEREO = new Wav(48_000, 16, false, 2, false);

    /** Rendered, a constant shows the gain itself. */
    private static final byte[] STEADY = Wav.PLAIN.of(1, time -> 0.5);

    /** Rendered, a level that equals the time shows the position. */
    private static final byte[] CLOCK = Wav.PLAIN.of(0.5, time -> time);

    private Studio studio;
    private SoundManager sounds;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        studio = new Studio(folder);
        sounds = studio.sounds;
    }

    @AfterEach
    void close() {
        studio.close();
    }

    @Test
    void aLoneFileInTheOutputsFormatComesBackByteForByte() throws Exception {
        var random = new Random(1);
        byte[] noise = STEREO.of(0.25, time -> Math.max(-1, Math.min(1, random.nextGaussian())));
        studio.play(noise, PLAIN);
        studio.passUntilQuiet();
        studio.close();

        assertThat(Files.readAllBytes(studio.output)).isEqualTo(noise);
    }

    @Test
    void theFileFollowsTheWorldsClockAndASoundStartsInItsFrame() throws Exception {
        String blip = studio.save(Wav.PLAIN.of(0.1, time -> 0.5));
        TimerComponent.of(studio.world).after(200, null, () -> sounds.playSound(blip, "fx"));
        studio.pass(200);
        studio.pass(333);

        Signal left = studio.left();
        assertThat(left.millis()).isEqualTo(533);
        assertThat(left.between(0, 200).peak()).isZero();
        assertThat(left.between(200, 300).samples()).containsOnly(0.5);
        assertThat(left.between(300, 533).peak()).isZero();
    }

    @Test
    void aChangeMadeEarlyInAFrameDoesNotReachTheTimeBeforeIt() throws Exception {
        int serialId = studio.play(STEADY, PLAIN);
        TimerComponent.of(studio.world).after(100, null, () -> sounds.stopSound(serialId));
        studio.pass(100);
        studio.pass(100);

        assertThat(studio.left().between(0, 100).samples()).containsOnly(0.5);
        assertThat(studio.left().between(105, 200).peak()).isZero();
    }

    @Test
    void theLevelIsTheGroupsVolumeTimesTheSounds() throws Exception {
        sounds.getSoundGroup("fx").setVolume(0.5);
        studio.play(STEADY, PLAIN.withVolume(0.4));
        studio.pass(50);

        assertThat(studio.left().minus(time -> 0.1).peak()).isLessThan(0.0001);
    }

    @ParameterizedTest
    @CsvSource({"-1, 0.5, 0", "-0.5, 0.5, 0.25", "0, 0.5, 0.5", "1, 0, 0.5"})
    void panTurnsTheFarSideDown(double pan, double left, double right) throws Exception {
        studio.play(STEADY, PLAIN.withPan(pan));
        studio.pass(20);

        assertThat(studio.left().peak()).isCloseTo(left, CLOSE);
        assertThat(studio.right().peak()).isCloseTo(right, CLOSE);
    }

    @ParameterizedTest
    @CsvSource({"0.125, 100, 1920", "0.5, 400, 480", "1.5, 1200, 160", "8, 6400, 30"})
    void pitchScalesFrequencyAndLength(double pitch, double hertz, double millis) throws Exception {
        studio.play(Wav.PLAIN.of(0.24, sine(800, 0.5)), PLAIN.withPitch(pitch));
        studio.passUntilQuiet();

        assertThat(studio.left().millis()).isEqualTo(millis);
        assertThat(studio.left().between(5, 28).frequency()).isCloseTo(hertz, within(0.5));
    }

    @Test
    void aChangeOfPitchReachesAPlayingSoundWithoutAJump() throws Exception {
        int serialId = studio.play(Wav.PLAIN.of(1, sine(110, 0.5)), PLAIN);
        studio.pass(102);
        sounds.setPitch(serialId, 2);
        studio.pass(100);

        assertThat(studio.left().between(102, 202).frequency()).isCloseTo(220, within(0.1));
        assertThat(studio.left().steepestStep()).isLessThan(0.015);
    }

    @ParameterizedTest
    @CsvSource({"8000, 3000", "22050, 9000", "44100, 1000", "44100, 18000", "96000, 19000"})
    void aResampledToneIsWithinSeventyDecibelsOfTheIdeal(int rate, int hertz) throws Exception {
        studio.play(new Wav(rate, 32, true, 1, false).of(0.1, sine(hertz, 0.9)), PLAIN);
        studio.passUntilQuiet();

        assertThat(studio.left().minus(sine(hertz, 0.9)).between(5, 95).peak())
                .isLessThan(0.9 * Math.pow(10, -70 / 20.0));
    }

    @Test
    void aToneTooHighForTheOutputDoesNotFoldBackAsAWhistle() throws Exception {
        studio.play(new Wav(96_000, 32, true, 1, false).of(0.1, sine(30_000, 0.9)), PLAIN);
        studio.passUntilQuiet();

        assertThat(studio.left().between(5, 95).peak()).isLessThan(0.9 * Math.pow(10, -70 / 20.0));
    }

    @Test
    void aResampledLoopHasNoSeam() throws Exception {
        studio.play(new Wav(44_100, 16, false, 1, false).of(0.02, sine(450, 0.5)), PLAIN.withLoop(true));
        studio.pass(500);

        assertThat(studio.left().minus(sine(450, 0.5)).peak()).isLessThan(0.0002);
        assertThat(studio.events).singleElement().isInstanceOf(SoundStarted.class);
    }

    @Test
    void aStartTimeSkipsAheadAndComesInWithoutAClick() throws Exception {
        studio.play(CLOCK, PLAIN.withStartTime(Duration.ofMillis(300)));
        studio.passUntilQuiet();

        assertThat(studio.left().millis()).isEqualTo(200);
        assertThat(studio.left().at(0)).isZero();
        assertThat(studio.left().at(50)).isCloseTo(0.35, CLOSE);
    }

    @Test
    void aStartTimePastTheEndFinishesASoundAndWrapsALoop() throws Exception {
        int once = studio.play(CLOCK, PLAIN.withStartTime(Duration.ofHours(24)));
        studio.play(CLOCK, PLAIN.withStartTime(Duration.ofMillis(1200)).withLoop(true));
        studio.pass(100);

        assertThat(sounds.stopSound(once)).isFalse();
        assertThat(studio.left().at(50)).isCloseTo(0.25, CLOSE);
    }

    @Test
    void fadesAreStraightLinesOfTheLengthAskedFor() throws Exception {
        int serialId = studio.play(STEADY, PLAIN.withFadeIn(Duration.ofMillis(200)));
        studio.pass(300);
        sounds.stopSound(serialId, Duration.ofMillis(400));
        studio.passUntilQuiet();

        assertThat(studio.left().millis()).isEqualTo(700);
        assertThat(studio.left()
                        .minus(time -> 0.5 * Math.min(1, Math.min(time / 0.2, (0.7 - time) / 0.4)))
                        .peak())
                .isLessThan(0.0001);
    }

    @Test
    void aSecondStopHastensAFadeButDoesNotProlongIt() throws Exception {
        int serialId = studio.play(STEADY, PLAIN);
        sounds.stopSound(serialId, Duration.ofMillis(800));
        studio.pass(100);
        sounds.stopSound(serialId, Duration.ofMillis(100));
        sounds.stopSound(serialId, Duration.ofMillis(500));
        studio.passUntilQuiet();

        assertThat(studio.left().millis()).isEqualTo(200);
    }

    @Test
    void aPauseFadesOutHoldsItsPlaceAndFadesBackIn() throws Exception {
        int serialId = studio.play(CLOCK, PLAIN);
        studio.pass(100);
        sounds.pauseSound(serialId, Duration.ofMillis(100));
        studio.pass(900);
        sounds.resumeSound(serialId, Duration.ofMillis(100));
        studio.passUntilQuiet();

        Signal left = studio.left();
        assertThat(left.at(150)).isCloseTo(0.15 / 2, CLOSE);
        assertThat(left.between(200, 1000).peak()).isZero();
        assertThat(left.at(1050)).isCloseTo(0.25 / 2, CLOSE);
        assertThat(left.millis()).isEqualTo(1300);
    }

    @Test
    void aMutedSoundRunsItsCourse() throws Exception {
        int serialId = studio.play(CLOCK, PLAIN.withMute(true));
        studio.pass(300);
        sounds.setMute(serialId, false);
        studio.passUntilQuiet();

        assertThat(studio.left().between(0, 300).peak()).isZero();
        assertThat(studio.left().at(400)).isCloseTo(0.4, CLOSE);
    }

    @Test
    void noSuddenChangeClicks() throws Exception {
        SoundGroup solo = sounds.addSoundGroup("solo", 1);
        String swell = studio.save(Wav.PLAIN.of(1, time -> Math.min(0.5, time * 50)));
        int first = sounds.playSound(swell, "solo");
        Runnable[] changes = {
            () -> {},
            () -> sounds.setVolume(first, 0.1),
            () -> sounds.setVolume(first, 1),
            () -> sounds.setPan(first, 1),
            () -> sounds.setPan(first, 0),
            () -> solo.setMute(true),
            () -> solo.setMute(false),
            () -> sounds.pauseSound(first),
            () -> sounds.resumeSound(first),
            () -> sounds.playSound(swell, "solo"),
            sounds::stopAllSounds
        };
        for (Runnable change : changes) {
            change.run();
            studio.world.tick();
            studio.pass(20);
        }

        assertThat(studio.left().peak()).isCloseTo(0.5, CLOSE);
        assertThat(studio.left().steepestStep()).isLessThan(0.0025);
    }

    @Test
    void soundsReplacedInTheFrameTheyStartedAreNeverHeard() throws Exception {
        sounds.addSoundGroup("pair", 2);
        String quiet = studio.save(Wav.PLAIN.of(0.1, time -> 0.125));
        for (int i = 0; i < 20; i++) {
            sounds.playSound(quiet, "pair");
        }
        studio.world.tick();
        studio.pass(50);

        assertThat(studio.left().samples()).containsOnly(0.25);
    }

    @Test
    void anOverloadIsTurnedDownInsteadOfWrappingOrFlatteningAndTheLevelRecovers() throws Exception {
        for (int i = 0; i < 6; i++) {
            studio.play(Wav.PLAIN.of(0.2, sine(200, 0.9)), PLAIN);
        }
        studio.pass(900);
        studio.play(STEADY, PLAIN);
        studio.pass(50);

        Signal loud = studio.left().between(0, 200);
        assertThat(loud.peak()).isCloseTo(1, CLOSE);
        assertThat(loud.minus(sine(200, 1)).between(5, 200).peak()).isLessThan(0.1);
        assertThat(Arrays.stream(loud.samples())
                        .filter(sample -> Math.abs(sample) > 0.999)
                        .count())
                .isLessThan(loud.samples().length / 5);
        assertThat(studio.left().at(920)).isCloseTo(0.5, CLOSE);
    }
}
