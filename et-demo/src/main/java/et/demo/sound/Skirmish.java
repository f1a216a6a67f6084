package et.demo.sound;

import et.core.World;
import et.event.EventSystem;
import et.sound.PlaySoundParams;
import et.sound.SoundFinished;
import et.sound.SoundManager;
import et.timer.TimerComponent;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Looping music, six hits for three agents, an alarm that takes one of them over, and a fade-out. */
final class Skirmish {
    private static final PlaySoundParams LOOP =
            PlaySoundParams.DEFAULT.withLoop(true).withFadeIn(Duration.ofMillis(300));
    private static final PlaySoundParams URGENT = PlaySoundParams.DEFAULT.withPriority(10);

    private Skirmish() {}

    /** Returns the end of the music. */
    static CompletableFuture<?> start(World world, Tones tones) {
        SoundManager sounds = SoundManager.of(world);
        sounds.addSoundGroup("music", 1).setVolume(0.6);
        sounds.addSoundGroup("effects", 3).setAvoidBeingReplacedBySamePriority(true);

        int music = sounds.playSound(tones.music(), "music", LOOP);

        TimerComponent timers = TimerComponent.of(world);
        for (int i = 0; i < 6; i++) {
            PlaySoundParams hit = PlaySoundParams.DEFAULT.withPitch(1 + 0.1 * i).withPan(i % 3 - 1);
            timers.after(1000 + 60L * i, null, () -> sounds.playSound(tones.hit(), "effects", hit));
        }
        timers.after(1500, null, () -> sounds.playSound(tones.alarm(), "effects", URGENT));
        timers.after(3000, null, () -> sounds.stopSound(music, Duration.ofSeconds(1)));

        return EventSystem.of(world).on(SoundFinished.class).subject(music).next();
    }
}
