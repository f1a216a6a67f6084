package et.sound;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes the mix to a WAV file as time passes. Java Sound's own writer wants to pull a whole stream in one call. */
final class WavOutput implements Output {
    private static final int HEADER_BYTES = 44;
    private static final long MOST_FRAMES = (0xFFFF_FFFFL - HEADER_BYTES) / Mixer.FRAME_BYTES;

    private final Mixer mixer;
    private final Path path;
    private final SeekableByteChannel file;
    private final OutputStream out;
    private final byte[] block = new byte[Mixer.BLOCK_FRAMES * Mixer.FRAME_BYTES];
    private long written;

    WavOutput(Mixer mixer, Path path) throws IOException {
        this.mixer = mixer;
        this.path = path;
        file = Files.newByteChannel(
                path, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.WRITE);
        out = new BufferedOutputStream(Channels.newOutputStream(file), 64 * 1024);
        // The longest possible length, so that a file whose program died still plays as far as it got.
        out.write(header(MOST_FRAMES));
    }

    @Override
    public void advance(long frames) throws IOException {
        if (frames > MOST_FRAMES - written) {
            throw new IOException(path + " would pass 4 GiB, the most that a WAV file holds. Render less time.");
        }
        for (long left = frames; left > 0; left -= Mixer.BLOCK_FRAMES) {
            int count = (int) Math.min(left, Mixer.BLOCK_FRAMES);
            mixer.render(block, count);
            out.write(block, 0, count * Mixer.FRAME_BYTES);
            written += count;
        }
    }

    @Override
    public void close() throws IOException {
        try (file) {
            out.flush();
            file.position(0);
            out.write(header(written));
            out.flush();
        }
    }

    private byte[] header(long frames) {
        int dataBytes = (int) (frames * Mixer.FRAME_BYTES);
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        header.put(ascii("RIFF")).putInt(HEADER_BYTES - 8 + dataBytes).put(ascii("WAVE"));
        header.put(ascii("fmt ")).putInt(16).putShort((short) 1).putShort((short) Mixer.CHANNELS);
        header.putInt(mixer.sampleRate()).putInt(mixer.sampleRate() * Mixer.FRAME_BYTES);
        header.putShort((short) Mixer.FRAME_BYTES).putShort((short) Short.SIZE);
        return header.put(ascii("data")).putInt(dataBytes).array();
    }

    private static byte[] ascii(String tag) {
        return tag.getBytes(StandardCharsets.US_ASCII);
    }
}
