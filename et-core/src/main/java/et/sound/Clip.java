package et.sound;

/** A decoded asset, which voices share and never change. Samples are interleaved, and full scale is 1. */
final class Clip {
    final float[] samples;
    final int channels;
    final int frames;
    final double sampleRate;

    Clip(float[] samples, int channels, double sampleRate) {
        this.samples = samples;
        this.channels = channels;
        this.frames = samples.length / channels;
        this.sampleRate = sampleRate;
    }
}
