package et.sound;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.Failure;
import et.core.ManualClock;
import et.core.World;
import et.event.EventSystem;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;

/** A world that renders to a file by a manual clock, with a group "fx" of eight agents. */
final class Studio implements AutoCloseable {
    final List<SoundEvent> events = new ArrayList<>();
    final List<Failure> failures = new ArrayList<>();
    final ManualClock clock = new ManualClock(1_700_000_000_000L);
    final Path output;
    final JavaSoundHelper helper;
    final World world;
    final SoundManager sounds;
    private final Path folder;

    Studio(Path folder) throws IOException {
        this(folder, JavaSoundHelper.builder());
    }

    Studio(Path folder, JavaSoundHelper.Builder settings) throws IOException {
        this.folder = folder;
        output = Files.createTempFile(folder, "out", ".wav");
        helper = settings.loadOn(Runnable::run).renderTo(output);
        world = Et.builder()
                .clock(clock)
                .onFailure(failures::add)
                .singleton(SoundHelper.class, helper)
                .start();
        EventSystem.of(world).subscribe(SoundEvent.class, events::add);
        sounds = SoundManager.of(world);
        sounds.addSoundGroup("fx", 8);
    }

    String save(byte[] file) throws IOException {
        return Files.write(Files.createTempFile(folder, "in", ".wav"), file).toString();
    }

    int play(byte[] file, PlaySoundParams params) throws IOException {
        int serialId = sounds.playSound(save(file), "fx", params);
        world.tick();
        return serialId;
    }

    /** Asks for an asset, and returns whether it started or why not. */
    String attempt(String asset) {
        sounds.playSound(asset, "fx");
        world.tick();
        return events.get(events.size() - 1) instanceof SoundFailed failed ? failed.message() : "started";
    }

    void pass(long millis) {
        clock.advance(millis);
        world.tick();
    }

    void passUntilQuiet() {
        assertThat(events).noneMatch(SoundFailed.class::isInstance);
        for (int i = 0; !sounds.getSoundGroup("fx").soundAgents().stream().allMatch(SoundAgent::isFree); i++) {
            assertThat(i).as("milliseconds of sound").isLessThan(5_000);
            pass(1);
        }
    }

    /** Ends the recording. */
    Signal left() throws Exception {
        return channel(0);
    }

    Signal right() throws Exception {
        return channel(1);
    }

    @Override
    public void close() {
        world.close();
        assertThat(failures).isEmpty();
    }

    private Signal channel(int channel) throws Exception {
        close();
        try (AudioInputStream audio = AudioSystem.getAudioInputStream(output.toFile())) {
            ShortBuffer pcm = ByteBuffer.wrap(audio.readAllBytes())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asShortBuffer();
            assertThat(audio.getFrameLength()).isEqualTo(pcm.limit() / 2);
            return new Signal(IntStream.range(0, pcm.limit() / 2)
                    .mapToDouble(i -> pcm.get(2 * i + channel) / 32768.0)
                    .toArray());
        }
    }
}
