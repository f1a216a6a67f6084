package et.sound;

import org.jspecify.annotations.Nullable;

/** A place for one sound in a {@link SoundGroup}. Read it on the world's thread; the manager changes it. */
public final class SoundAgent {
    final SoundAgentHelper helper;
    private final SoundGroup group;

    @Nullable
    Sound sound;

    SoundAgent(SoundGroup group, SoundAgentHelper helper) {
        this.group = group;
        this.helper = helper;
    }

    /** Whether it holds no sound. One that is paused or fading out still holds its agent. */
    public boolean isFree() {
        return sound == null;
    }

    /** Whether it holds a paused sound. */
    public boolean isPaused() {
        return sound != null && sound.paused;
    }

    /** The serial id of its sound, or 0 if it is free. */
    public int serialId() {
        return sound == null ? 0 : sound.serialId;
    }

    void refreshVolume() {
        if (sound != null) {
            helper.setVolume(group.finalVolume(sound.params));
        }
    }
}
