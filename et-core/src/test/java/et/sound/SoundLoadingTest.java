package et.sound;

import static et.sound.Wav.chunk;
import static et.sound.Wav.riff;
import static et.sound.Wav.sine;
import static et.sound.Wav.withInt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SoundLoadingTest {
    private static final byte[] TONE = Wav.PLAIN.of(0.1, sine(440, 0.5));

    @TempDir
    Path folder;

    static List<Wav> formats() {
        var formats = new ArrayList<Wav>();
        for (int rate : new int[] {8_000, 44_100, 96_000}) {
            for (int bits : new int[] {8, 16, 24, 32, -32, -64}) {
                boolean stereoIsExtensible = rate != 44_100;
                formats.add(new Wav(rate, Math.abs(bits), bits < 0, 1, !stereoIsExtensible));
                formats.add(new Wav(rate, Math.abs(bits), bits < 0, 2, stereoIsExtensible));
            }
        }
        return formats;
    }

    static List<Wav> headers() {
        return List.of(Wav.PLAIN, new Wav(48_000, 32, true, 2, false), new Wav(48_000, 24, false, 2, true));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void everyFormatPlaysAtTheSamePitchAndLevelForTheSameTime(Wav format) throws Exception {
        try (var studio = new Studio(folder)) {
            studio.play(format.of(0.1, sine(440, 0.5), sine(1000, 0.25)), PlaySoundParams.DEFAULT);
            studio.passUntilQuiet();

            Signal left = studio.left();
            Signal right = studio.right().between(5, 95);
            assertThat(left.millis()).isEqualTo(100);
            assertThat(left.between(5, 95).frequency()).isCloseTo(440, within(0.5));
            assertThat(left.between(5, 95).peak()).isCloseTo(0.5, within(0.01));
            assertThat(right.frequency()).isCloseTo(format.channels() == 1 ? 440 : 1000, within(0.5));
            assertThat(right.peak()).isCloseTo(format.channels() == 1 ? 0.5 : 0.25, within(0.01));
        }
    }

    @ParameterizedTest
    @MethodSource("headers")
    void extraChunksOfAnySizeAreNotHeard(Wav format) throws Exception {
        byte[] data = format.data(0.1, sine(440, 0.5));
        byte[] oddTitle = chunk("LIST", "INFOINAM\3\0\0\0ab\0".getBytes(StandardCharsets.US_ASCII));
        byte[] tagged = riff(
                chunk("JUNK", new byte[28]),
                chunk("bext", new byte[100_001]),
                format.format(),
                chunk("fact", new byte[4]),
                oddTitle,
                data,
                chunk("id3 ", TONE));

        assertThat(render(tagged)).isEqualTo(render(riff(format.format(), data)));
    }

    @ParameterizedTest
    @MethodSource("headers")
    void lengthsThatARecorderCouldNotFillInRunToTheEndOfTheFile(Wav format) throws Exception {
        byte[] whole = format.of(0.1, sine(440, 0.5));
        int dataLength = 12 + format.format().length + 4;
        double[] expected = render(whole);

        for (int placeholder : new int[] {0, -1, 0x7FFF_F000, 0x8000_0000}) {
            assertThat(render(withInt(withInt(whole, 4, placeholder), dataLength, placeholder)))
                    .isEqualTo(expected);
        }
        assertThat(render(withInt(whole, 4, 36))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ULAW", "ALAW"})
    void telephoneEncodingsPlayToo(String encoding) throws Exception {
        AudioInputStream pcm = AudioSystem.getAudioInputStream(new ByteArrayInputStream(TONE));
        byte[] file = encode(
                AudioSystem.getAudioInputStream(new AudioFormat.Encoding(encoding), pcm), AudioFileFormat.Type.WAVE);

        assertThat(new Signal(render(file))
                        .minus(sine(440, 0.5))
                        .between(0, 100)
                        .peak())
                .isLessThan(0.02);
    }

    @Test
    void floatSamplesThatAreNotNumbersAreSilence() throws Exception {
        byte[] file = new Wav(48_000, 32, true, 1, false)
                .of(0.03, time -> time < 0.01 ? Double.NaN : time < 0.02 ? Double.POSITIVE_INFINITY : 0.25);

        assertThat(new Signal(render(file)).between(0, 20).peak()).isZero();
        assertThat(new Signal(render(file)).between(20, 30).samples()).containsOnly(0.25);
    }

    @Test
    void aResourceInACompressedJarDecodesToTheSameSamplesAsTheLooseFile() throws Exception {
        Path jar = folder.resolve("my sounds.jar");
        try (var out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry("fx/big bang.wav"));
            out.write(TONE);
        }
        try (var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            String url = loader.getResource("fx/big bang.wav").toString();
            String fileUrl =
                    Files.write(folder.resolve("a b.wav"), TONE).toUri().toString();
            for (String name : List.of("fx/big bang.wav", "/fx/big bang.wav", url, fileUrl)) {
                try (var studio = new Studio(folder, JavaSoundHelper.builder().classLoader(loader))) {
                    assertThat(studio.attempt(name)).isEqualTo("started");
                    studio.passUntilQuiet();
                    assertThat(studio.left().samples()).isEqualTo(render(TONE));
                }
            }
            try (var studio = new Studio(
                    folder, JavaSoundHelper.builder().classLoader(loader).maxClipBytes(1000))) {
                assertThat(studio.attempt("fx/big bang.wav")).contains("too large");
                assertThat(studio.attempt(url + "x")).contains("no such file");
            }
        }
    }

    @Test
    void aBadAssetFailsAloneWithItsNameAndCause() throws Exception {
        try (var studio = new Studio(folder)) {
            assertThat(studio.attempt(studio.save(TONE))).isEqualTo("started");

            assertFails(studio, folder.resolve("missing.wav").toString(), "no such file");
            assertFails(studio, folder.toString(), "folder");
            assertFails(studio, "nul\0in the name", "no such file");
            assertFails(studio, studio.save(new byte[0]), "empty");
            assertFails(studio, studio.save("<html>Not found</html>".getBytes(StandardCharsets.UTF_8)), "not audio");
            assertFails(
                    studio,
                    studio.save(HexFormat.of().parseHex("4d546864000000060000000100604d54726b0000000400ff2f00")),
                    "MIDI");
            assertFails(studio, studio.save(Wav.PLAIN.of(0, time -> 0)), "no samples");
            assertFails(
                    studio,
                    studio.save(riff(Wav.PLAIN.format(), chunk("data", new byte[0]), chunk("LIST", new byte[40]))),
                    "no samples");
            assertFails(studio, studio.save(new Wav(48_000, 16, false, 6, true).of(0.01, time -> 0)), "6 channels");
            assertFails(studio, studio.save(withInt(TONE, 24, 0)), "0 Hz");
            assertFails(studio, studio.save(withInt(TONE, 32, 24 << 16 | 4)), "padded");

            studio.pass(100);
            assertThat(studio.left().samples()).isEqualTo(render(TONE));
        }
    }

    @ParameterizedTest
    @MethodSource("headers")
    void aFileCutOffAnywhereIsRefused(Wav format) throws Exception {
        byte[] whole = format.of(0.1, sine(440, 0.5));
        try (var studio = new Studio(folder)) {
            for (int length : new int[] {4, 11, 12, 30, 43, 44, 68, whole.length / 2, whole.length - 1}) {
                assertFails(studio, studio.save(Arrays.copyOf(whole, length)), "cut off");
            }
        }
    }

    @Test
    void anotherTypeThatJavaSoundReadsPlaysUnlessItIsCutOff() throws Exception {
        byte[] aiff =
                encode(AudioSystem.getAudioInputStream(new ByteArrayInputStream(TONE)), AudioFileFormat.Type.AIFF);

        assertThat(render(aiff)).isEqualTo(render(TONE));
        try (var studio = new Studio(folder)) {
            assertFails(studio, studio.save(Arrays.copyOf(aiff, aiff.length / 2)), "cut off");
        }
    }

    @ParameterizedTest
    @MethodSource("headers")
    void aDamagedHeaderEitherPlaysOrFailsWithACause(Wav format) throws Exception {
        var random = new Random(7);
        try (var studio = new Studio(folder)) {
            for (int i = 0; i < 150; i++) {
                byte[] file = format.of(0.005, sine(440, 0.5));
                file[random.nextInt(20 + format.format().length)] =
                        (byte) (random.nextBoolean() ? random.nextInt() : 0);
                assertThat(studio.attempt(studio.save(file))).matches("started|Cannot play \".*\": its? .*");
                studio.pass(2);
            }
        }
    }

    @Test
    void anAssetAboveTheLimitFailsWhetherAsAFileOrOnceDecoded() throws Exception {
        try (var studio = new Studio(folder, JavaSoundHelper.builder().maxClipBytes(19_200))) {
            assertThat(studio.attempt(studio.save(TONE))).isEqualTo("started");
            assertFails(
                    studio,
                    studio.save(Wav.PLAIN.of(0.101, time -> 0)),
                    "19392 bytes once decoded, where the limit is 19200");
            assertFails(studio, studio.save(new byte[19_201]), "19201 bytes, where the limit is 19200");
        }
    }

    @Test
    void theCacheKeepsTheMostRecentlyPlayedClipsThatFit() throws Exception {
        try (var studio = new Studio(folder, JavaSoundHelper.builder().cacheBytes(40_000))) {
            String often = studio.save(TONE);
            String once = studio.save(TONE);
            String latest = studio.save(TONE);
            String tooLargeToKeep = studio.save(Wav.PLAIN.of(0.3, time -> 0));
            for (String asset : List.of(often, once, often, latest, tooLargeToKeep)) {
                assertThat(studio.attempt(asset)).isEqualTo("started");
            }
            for (String asset : List.of(often, once, latest, tooLargeToKeep)) {
                Files.delete(Path.of(asset));
            }

            assertThat(studio.attempt(often)).isEqualTo("started");
            assertThat(studio.attempt(latest)).isEqualTo("started");
            assertFails(studio, once, "no such file");
            assertFails(studio, tooLargeToKeep, "no such file");
        }
    }

    @Test
    void aFileThatHasBeenPutRightPlaysTheNextTime() throws Exception {
        try (var studio = new Studio(folder)) {
            String asset = studio.save(Arrays.copyOf(TONE, 100));
            assertFails(studio, asset, "cut off");
            Files.write(Path.of(asset), TONE);

            assertThat(studio.attempt(asset)).isEqualTo("started");
        }
    }

    private static void assertFails(Studio studio, String asset, String cause) {
        assertThat(studio.attempt(asset)).contains(asset, cause);
    }

    private double[] render(byte[] file) throws Exception {
        try (var studio = new Studio(folder)) {
            studio.play(file, PlaySoundParams.DEFAULT);
            studio.passUntilQuiet();
            return studio.left().samples();
        }
    }

    private static byte[] encode(AudioInputStream audio, AudioFileFormat.Type type) throws IOException {
        var file = new ByteArrayOutputStream();
        AudioSystem.write(audio, type, file);
        return file.toByteArray();
    }
}
