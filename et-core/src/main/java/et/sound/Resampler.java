package et.sound;

/** Reads a clip between its samples, which is how both a foreign sample rate and a pitch are played. */
final class Resampler {
    /*
     * Band-limited interpolation: the neighbouring samples are weighted by a sinc in a Kaiser window, read from a
     * table. When the clip is read faster than one sample a frame, the sinc is stretched by as much, which removes the
     * frequencies that would otherwise fold back as whistles.
     *
     * A straight line between two samples costs a sixteenth of this, but dulls the treble and makes an 8 kHz file ring.
     */
    private static final int ZERO_CROSSINGS = 16;
    private static final int STEPS_PER_CROSSING = 512;
    private static final double KAISER_BETA = 8;
    private static final float[] KERNEL = kernel();

    private final Clip clip;
    private final boolean loop;
    private double left;
    private double right;

    Resampler(Clip clip, boolean loop) {
        this.clip = clip;
        this.loop = loop;
    }

    /** Finds {@link #left} and {@link #right} at a position in the clip, which moves by {@code step} each frame. */
    void read(double position, double step) {
        float[] samples = clip.samples;
        int channels = clip.channels;
        int whole = (int) position;
        if (step == 1 && whole == position) {
            left = samples[whole * channels];
            right = samples[whole * channels + channels - 1];
            return;
        }
        double stretch = Math.max(1, step);
        double tableStep = STEPS_PER_CROSSING / stretch;
        int first = (int) Math.ceil(position - ZERO_CROSSINGS * stretch);
        int last = (int) Math.floor(position + ZERO_CROSSINGS * stretch);
        if (!loop) {
            first = Math.max(first, 0);
            last = Math.min(last, clip.frames - 1);
        }
        double leftSum = 0;
        double rightSum = 0;
        int index = Math.floorMod(first, clip.frames) * channels;
        for (int frame = first; frame <= last; frame++) {
            double weight = weight(Math.abs(frame - position) * tableStep);
            leftSum += weight * samples[index];
            rightSum += weight * samples[index + channels - 1];
            index = index + channels == samples.length ? 0 : index + channels;
        }
        left = leftSum / stretch;
        right = rightSum / stretch;
    }

    double left() {
        return left;
    }

    double right() {
        return right;
    }

    private static double weight(double tablePosition) {
        int below = (int) tablePosition;
        return KERNEL[below] + (tablePosition - below) * (KERNEL[below + 1] - KERNEL[below]);
    }

    /** One wing of the windowed sinc, and a zero beyond it for {@link #weight} to lean on. */
    private static float[] kernel() {
        int length = ZERO_CROSSINGS * STEPS_PER_CROSSING;
        float[] kernel = new float[length + 2];
        kernel[0] = 1;
        double peak = besselI0(KAISER_BETA);
        for (int i = 1; i < length; i++) {
            double angle = Math.PI * i / STEPS_PER_CROSSING;
            double outward = (double) i / length;
            double window = besselI0(KAISER_BETA * Math.sqrt(1 - outward * outward)) / peak;
            kernel[i] = (float) (window * Math.sin(angle) / angle);
        }
        return kernel;
    }

    private static double besselI0(double x) {
        double sum = 1;
        double term = 1;
        for (int k = 1; term > 1e-12; k++) {
            term *= x * x / (4.0 * k * k);
            sum += term;
        }
        return sum;
    }
}
