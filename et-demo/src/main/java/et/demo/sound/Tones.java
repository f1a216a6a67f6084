package et.demo.sound;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;

/** The scene's assets, generated as WAV files in a temporary folder. */
final class Tones implements AutoCloseable {
    private static final int RATE = 44_100;
    private static final List<Double> MELODY = List.of(220.0, 261.63, 329.63, 261.63);
    private static final double NOTE_SECONDS = 0.25;

    private final Path folder;

    private Tones(Path folder) {
        this.folder = folder;
    }

    static Tones generate() throws IOException {
        var tones = new Tones(Files.createTempDirectory("et-tones"));
        write(tones.music(), MELODY.size() * NOTE_SECONDS, Tones::melody);
        write(tones.hit(), 0.9, time -> 0.2 * sine(660, time) * Math.exp(-3 * time) * envelope(time, 0.9));
        write(tones.alarm(), 1, time -> 0.3 * sine(time % 0.5 < 0.25 ? 1200 : 900, time) * envelope(time % 0.25, 0.25));
        return tones;
    }

    String music() {
        return folder.resolve("music.wav").toString();
    }

    String hit() {
        return folder.resolve("hit.wav").toString();
    }

    String alarm() {
        return folder.resolve("alarm.wav").toString();
    }

    @Override
    public void close() throws IOException {
        for (String file : List.of(music(), hit(), alarm())) {
            Files.deleteIfExists(Path.of(file));
        }
        Files.delete(folder);
    }

    private static double melody(double time) {
        double note = MELODY.get((int) (time / NOTE_SECONDS));
        return 0.4 * sine(note, time) * envelope(time % NOTE_SECONDS, NOTE_SECONDS);
    }

    private static double sine(double hertz, double time) {
        return Math.sin(2 * Math.PI * hertz * time);
    }

    /** Ten milliseconds in and out, so that a note neither starts nor ends with a click. */
    private static double envelope(double time, double length) {
        return Math.min(1, Math.min(time, length - time) / 0.01);
    }

    private static void write(String file, double seconds, DoubleUnaryOperator wave) throws IOException {
        int frames = (int) Math.round(seconds * RATE);
        ByteBuffer pcm = ByteBuffer.allocate(frames * Short.BYTES);
        for (int i = 0; i < frames; i++) {
            pcm.putShort((short) (wave.applyAsDouble((double) i / RATE) * Short.MAX_VALUE));
        }
        var format = new AudioFormat(RATE, Short.SIZE, 1, true, true);
        var audio = new AudioInputStream(new ByteArrayInputStream(pcm.array()), format, frames);
        AudioSystem.write(audio, AudioFileFormat.Type.WAVE, Path.of(file).toFile());
    }
}
