package et.sound;

/** A level that moves to its target in a straight line, frame by frame. */
final class Ramp {
    private double target;
    private double slope;
    private long framesLeft;

    Ramp(double level) {
        target = level;
    }

    /** Measured back from the target, so that it arrives exactly. */
    double level() {
        return target - slope * (double) framesLeft;
    }

    long framesLeft() {
        return framesLeft;
    }

    void moveTo(double newTarget, long frames) {
        slope = frames == 0 ? 0 : (newTarget - level()) / (double) frames;
        target = newTarget;
        framesLeft = frames;
    }

    void advance(long frames) {
        framesLeft = Math.max(0, framesLeft - frames);
    }
}
