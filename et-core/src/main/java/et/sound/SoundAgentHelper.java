package et.sound;

import java.time.Duration;

/**
 * Plays one sound at a time for a {@link SoundAgent}. Calls come on the world's thread and must not block.
 *
 * <p>The other methods are called only between {@link #play} and that sound's end: a {@link #stop} without a fade, or
 * {@link #isFinished} returning true. Fades are linear and start from the present level.
 *
 * <p>If {@code isFinished}, or a {@code stop} without a fade, throws, that is a {@link et.core.Failure} and the sound
 * counts as stopped.
 */
public interface SoundAgentHelper {
    /**
     * Starts a sound. The one before it has ended.
     *
     * @param soundAsset what {@link SoundHelper#loadSoundAsset} gave
     * @param params whose volume is final: the group's is multiplied in, and it is 0 if either is muted
     */
    void play(Object soundAsset, PlaySoundParams params);

    /** Fades out and then ends. A second call may hasten the end, but not delay it. */
    void stop(Duration fadeOut);

    /** Fades out and then holds its place. */
    void pause(Duration fadeOut);

    /** Goes on after {@link #pause}, fading in. */
    void resume(Duration fadeIn);

    /** Sets the final volume, 0 to 1, which a fade multiplies. */
    void setVolume(double volume);

    /** Sets the {@linkplain PlaySoundParams#pitch() pitch}. */
    void setPitch(double pitch);

    /** Sets the {@linkplain PlaySoundParams#pan() pan}. */
    void setPan(double pan);

    /** Whether the sound has reached its end, or the end of a stop's fade. A paused one has not. Asked every frame. */
    boolean isFinished();
}
