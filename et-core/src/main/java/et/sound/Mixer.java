package et.sound;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Sums voices into 16-bit little-endian stereo. Its lock guards the voices, which a device's thread also reads. */
final class Mixer {
    /*
     * A sum beyond full scale goes through a limiter: the gain drops at once to what fits, and creeps back. Below full
     * scale the gain is 1, so nothing is given up for headroom. Clamping each sample would be simpler, but turns every
     * loud moment into a buzz.
     */
    static final int CHANNELS = 2;
    static final int FRAME_BYTES = CHANNELS * Short.BYTES;
    static final int BLOCK_FRAMES = 256;

    private static final double RECOVERY_SECONDS = 0.1;

    private final int sampleRate;
    private final List<Voice> voices = new ArrayList<>();
    private final double[] mix = new double[BLOCK_FRAMES * CHANNELS];
    private double limiterGain = 1;

    Mixer(int sampleRate) {
        this.sampleRate = sampleRate;
    }

    int sampleRate() {
        return sampleRate;
    }

    synchronized Voice start(Clip clip, PlaySoundParams params) {
        voices.removeIf(Voice::isFinished);
        var voice = new Voice(clip, params, sampleRate);
        voices.add(voice);
        return voice;
    }

    /** Fills the start of {@code pcm} with the next frames, at most {@link #BLOCK_FRAMES}. */
    synchronized void render(byte[] pcm, int frames) {
        Arrays.fill(mix, 0, frames * CHANNELS, 0);
        for (Voice voice : voices) {
            voice.addTo(mix, frames);
        }
        voices.removeIf(Voice::isFinished);
        for (int i = 0; i < frames * CHANNELS; i += CHANNELS) {
            limit(Math.max(Math.abs(mix[i]), Math.abs(mix[i + 1])));
            put(pcm, i, mix[i] * limiterGain);
            put(pcm, i + 1, mix[i + 1] * limiterGain);
        }
    }

    /** Lets frames pass unheard. */
    synchronized void skip(long frames) {
        for (Voice voice : voices) {
            voice.skip(frames);
        }
        voices.removeIf(Voice::isFinished);
    }

    private void limit(double peak) {
        limiterGain += (1 - limiterGain) / (RECOVERY_SECONDS * sampleRate);
        if (peak * limiterGain > 1) {
            limiterGain = 1 / peak;
        }
    }

    /** Scales each sign as Java Sound does when it decodes, so that a 16-bit file comes back bit for bit. */
    private static void put(byte[] pcm, int index, double sample) {
        long value = Math.round(sample * (sample > 0 ? Short.MAX_VALUE : -Short.MIN_VALUE));
        pcm[2 * index] = (byte) value;
        pcm[2 * index + 1] = (byte) (value >> 8);
    }
}
