package et.sound;

import et.event.Routed;

/**
 * News of one sound. Each ends in exactly one {@link SoundFinished} or {@link SoundFailed}, unless the world closes first.
 *
 * <p>Events are published among a frame's Execute systems, never inside a call to the manager. Their scene is the one
 * that the sound's owner was in when it asked, or the root if there is no owner or that scene is gone.
 */
public sealed interface SoundEvent extends Routed permits SoundStarted, SoundFinished, SoundFailed {
    /** What {@code playSound} returned. */
    int serialId();

    /** The asset, as given to {@code playSound}. */
    String assetName();

    /** The group, as given to {@code playSound}. */
    String groupName();

    /** The serial id, so that {@code subject(serialId)} listens to one sound. */
    @Override
    default long subjectId() {
        return serialId();
    }
}
