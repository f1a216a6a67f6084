package et.sound;

import java.time.Duration;

/**
 * How to play a sound. Immutable: start from {@link #DEFAULT}, and keep the result in a constant if you like.
 *
 * <p>Each {@code with} method returns a changed copy, and throws {@link IllegalArgumentException} for a value out of range.
 */
public final class PlaySoundParams {
    /** Plays an asset once, as it is, at priority 0. */
    public static final PlaySoundParams DEFAULT =
            new PlaySoundParams(0, 1, 1, 0, false, Duration.ZERO, Duration.ZERO, false);

    private final int priority;
    private final double volume;
    private final double pitch;
    private final double pan;
    private final boolean loop;
    private final Duration startTime;
    private final Duration fadeIn;
    private final boolean mute;

    private PlaySoundParams(
            int priority,
            double volume,
            double pitch,
            double pan,
            boolean loop,
            Duration startTime,
            Duration fadeIn,
            boolean mute) {
        this.priority = priority;
        this.volume = volume;
        this.pitch = pitch;
        this.pan = pan;
        this.loop = loop;
        this.startTime = startTime;
        this.fadeIn = fadeIn;
        this.mute = mute;
    }

    /** The rank in the contest for an agent: higher wins. The default is 0. */
    public int priority() {
        return priority;
    }

    /** Sets {@link #priority()}. Any value will do. */
    public PlaySoundParams withPriority(int priority) {
        return new PlaySoundParams(priority, volume, pitch, pan, loop, startTime, fadeIn, mute);
    }

    /** The sound's own level, which the group's multiplies. The default is 1, the level of the asset. */
    public double volume() {
        return volume;
    }

    /** Sets {@link #volume()}. Takes 0 to 1. */
    public PlaySoundParams withVolume(double volume) {
        Arguments.within(0, 1, volume, "volume");
        return new PlaySoundParams(priority, volume, pitch, pan, loop, startTime, fadeIn, mute);
    }

    /** The speed: 2 is an octave up and half as long. The default is 1. */
    public double pitch() {
        return pitch;
    }

    /** Sets {@link #pitch()}. Takes 0.125 to 8. */
    public PlaySoundParams withPitch(double pitch) {
        Arguments.within(0.125, 8, pitch, "pitch");
        return new PlaySoundParams(priority, volume, pitch, pan, loop, startTime, fadeIn, mute);
    }

    /** The place between left, -1, and right, 1. The default is 0. */
    public double pan() {
        return pan;
    }

    /** Sets {@link #pan()}. Takes -1 to 1. */
    public PlaySoundParams withPan(double pan) {
        Arguments.within(-1, 1, pan, "pan");
        return new PlaySoundParams(priority, volume, pitch, pan, loop, startTime, fadeIn, mute);
    }

    /** Whether the sound repeats until it is stopped. The default is false. */
    public boolean loop() {
        return loop;
    }

    /** Sets {@link #loop()}. Every repeat starts at the asset's beginning. */
    public PlaySoundParams withLoop(boolean loop) {
        return new PlaySoundParams(priority, volume, pitch, pan, loop, startTime, fadeIn, mute);
    }

    /** How far into the asset the sound starts. The default is zero. */
    public Duration startTime() {
        return startTime;
    }

    /** Sets {@link #startTime()}. Takes up to a day. Past the asset's end, a loop wraps and any other sound finishes at once. */
    public PlaySoundParams withStartTime(Duration startTime) {
        Arguments.upToADay(startTime, "startTime");
        return new PlaySoundParams(priority, volume, pitch, pan, loop, startTime, fadeIn, mute);
    }

    /** How long the sound takes to rise from silence. The default is zero. */
    public Duration fadeIn() {
        return fadeIn;
    }

    /** Sets {@link #fadeIn()}. Takes up to a day. */
    public PlaySoundParams withFadeIn(Duration fadeIn) {
        Arguments.upToADay(fadeIn, "fadeIn");
        return new PlaySoundParams(priority, volume, pitch, pan, loop, startTime, fadeIn, mute);
    }

    /** Whether the sound is silent. The default is false. */
    public boolean mute() {
        return mute;
    }

    /** Sets {@link #mute()}. A muted sound holds its agent and runs its course. */
    public PlaySoundParams withMute(boolean mute) {
        return new PlaySoundParams(priority, volume, pitch, pan, loop, startTime, fadeIn, mute);
    }

    @Override
    public String toString() {
        return "PlaySoundParams[priority=%s, volume=%s, pitch=%s, pan=%s, loop=%s, startTime=%s, fadeIn=%s, mute=%s]"
                .formatted(priority, volume, pitch, pan, loop, startTime, fadeIn, mute);
    }
}
