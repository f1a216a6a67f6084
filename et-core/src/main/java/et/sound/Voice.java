package et.sound;

import java.time.Duration;

/** One sound in the {@link Mixer}, whose lock guards it. */
final class Voice {
    /*
     * A jump in level is heard as a click, so no change takes less than SHORTEST_RAMP. There are two exceptions. A clip
     * played from its beginning starts as it was recorded, and a voice that nobody has heard yet changes at once: a
     * sound that is replaced in the frame it started leaves no blip.
     */
    private static final Duration SHORTEST_RAMP = Duration.ofMillis(5);

    private enum State {
        PLAYING,
        /** Paused once the fade has run out. */
        PAUSING,
        /** Finished once the fade has run out. */
        STOPPING
    }

    private final Clip clip;
    private final boolean loop;
    private final int outputRate;
    private final Resampler resampler;
    private final Ramp leftGain = new Ramp(0);
    private final Ramp rightGain = new Ramp(0);
    private final Ramp fade = new Ramp(0);
    private State state = State.PLAYING;
    private boolean heard;
    private double position;
    private double step;
    private double volume;
    private double pan;

    Voice(Clip clip, PlaySoundParams params, int outputRate) {
        this.clip = clip;
        this.loop = params.loop();
        this.outputRate = outputRate;
        resampler = new Resampler(clip, loop);
        volume = params.volume();
        setPan(params.pan());
        setPitch(params.pitch());
        move(Math.rint(seconds(params.startTime()) * clip.sampleRate));
        fade.moveTo(1, position == 0 && params.fadeIn().isZero() ? 0 : rampFrames(params.fadeIn()));
    }

    void setVolume(double newVolume) {
        volume = newVolume;
        aimGains();
    }

    void setPan(double newPan) {
        pan = newPan;
        aimGains();
    }

    void setPitch(double pitch) {
        step = pitch * clip.sampleRate / outputRate;
    }

    void stop(Duration fadeOut) {
        long frames = fadeOutFrames(fadeOut);
        fade.moveTo(0, state == State.PLAYING ? frames : Math.min(frames, fade.framesLeft()));
        state = State.STOPPING;
    }

    void pause(Duration fadeOut) {
        if (state == State.PLAYING) {
            fade.moveTo(0, fadeOutFrames(fadeOut));
            state = State.PAUSING;
        }
    }

    void resume(Duration fadeIn) {
        if (state == State.PAUSING) {
            fade.moveTo(1, rampFrames(fadeIn));
            state = State.PLAYING;
        }
    }

    boolean isFinished() {
        return isAtEnd() || (state == State.STOPPING && fade.framesLeft() == 0);
    }

    private boolean isRunning() {
        return !isAtEnd() && (state == State.PLAYING || fade.framesLeft() > 0);
    }

    /** Adds the next frames to an interleaved stereo mix. */
    void addTo(double[] mix, int frames) {
        for (int i = 0; i < frames && isRunning(); i++) {
            double left = leftGain.level() * fade.level();
            double right = rightGain.level() * fade.level();
            if (left != 0 || right != 0) {
                resampler.read(position, step);
                mix[2 * i] += left * resampler.left();
                mix[2 * i + 1] += right * resampler.right();
            }
            skip(1);
        }
    }

    /** Lets any number of frames pass, in constant time. */
    void skip(long frames) {
        move(step * (double) (state == State.PLAYING ? frames : Math.min(frames, fade.framesLeft())));
        leftGain.advance(frames);
        rightGain.advance(frames);
        fade.advance(frames);
        heard = true;
    }

    private void move(double distance) {
        position += distance;
        if (loop && position >= clip.frames) {
            position %= clip.frames;
        }
    }

    /** To the nearest frame, so that the rounding in {@code position} never adds one. */
    private boolean isAtEnd() {
        return !loop && position + step / 2 >= clip.frames;
    }

    /** Pan turns the far side down and leaves the near side alone, so a centred sound keeps its own level. */
    private void aimGains() {
        long frames = heard ? rampFrames(Duration.ZERO) : 0;
        leftGain.moveTo(volume * Math.min(1, 1 - pan), frames);
        rightGain.moveTo(volume * Math.min(1, 1 + pan), frames);
    }

    private long fadeOutFrames(Duration fadeOut) {
        return !heard && fadeOut.isZero() ? 0 : rampFrames(fadeOut);
    }

    private long rampFrames(Duration duration) {
        return Math.round(Math.max(seconds(duration), seconds(SHORTEST_RAMP)) * outputRate);
    }

    private static double seconds(Duration duration) {
        return (double) duration.toNanos() / 1e9;
    }
}
