package et.sound;

import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives each of an agent's sounds a voice of its own, so that one can die away while the next begins. */
final class MixerAgent implements SoundAgentHelper {
    private final Mixer mixer;

    /** Renders the time before this frame, which a change made in this frame must not reach. */
    private final Runnable catchUp;

    private @Nullable Voice voice;

    MixerAgent(Mixer mixer, Runnable catchUp) {
        this.mixer = mixer;
        this.catchUp = catchUp;
    }

    @Override
    public void play(Object soundAsset, PlaySoundParams params) {
        if (!(soundAsset instanceof Clip clip)) {
            throw new IllegalArgumentException(
                    soundAsset + " was not loaded by a JavaSoundHelper. Pass the result of its loadSoundAsset.");
        }
        catchUp.run();
        voice = mixer.start(clip, params);
    }

    @Override
    public void stop(Duration fadeOut) {
        change(playing -> playing.stop(fadeOut));
        if (fadeOut.isZero()) {
            voice = null;
        }
    }

    @Override
    public void pause(Duration fadeOut) {
        change(playing -> playing.pause(fadeOut));
    }

    @Override
    public void resume(Duration fadeIn) {
        change(playing -> playing.resume(fadeIn));
    }

    @Override
    public void setVolume(double volume) {
        change(playing -> playing.setVolume(volume));
    }

    @Override
    public void setPitch(double pitch) {
        change(playing -> playing.setPitch(pitch));
    }

    @Override
    public void setPan(double pan) {
        change(playing -> playing.setPan(pan));
    }

    @Override
    public boolean isFinished() {
        catchUp.run();
        synchronized (mixer) {
            if (voice != null && voice.isFinished()) {
                voice = null; // An idle agent must not keep its last clip alive.
            }
        }
        return voice == null;
    }

    private void change(Consumer<Voice> change) {
        catchUp.run();
        synchronized (mixer) {
            if (voice != null) {
                change.accept(voice);
            }
        }
    }
}
