package et.sound;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Checks and mends the lengths in a WAV file before Java Sound, which trusts them, reads it. */
final class WavHeader {
    /*
     * Java Sound returns what there is of a cut-off file without a word. Comparing lengths finds those, but a program
     * that writes to a pipe cannot go back to fill the lengths in, and leaves a placeholder in a file that is whole:
     * zero, or a figure near 2 or 4 GiB. No clip may be that large, so such data runs to the end of the file.
     */
    private static final long LEAST_PLACEHOLDER = 0x7FFF_0000L;

    private static final int RIFF_HEADER = 12;
    private static final int CHUNK_HEADER = 8;
    private static final int LEAST_FORMAT_CHUNK = 16;
    private static final int PCM = 1;

    private WavHeader() {}

    /** Leaves a file of any other type alone. */
    static void mend(byte[] file) throws IOException {
        if (!hasTag(file, 0, "RIFF") || (file.length >= RIFF_HEADER && !hasTag(file, 8, "WAVE"))) {
            return;
        }
        ByteBuffer bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        int chunk = RIFF_HEADER;
        while (chunk + CHUNK_HEADER <= file.length) {
            int body = chunk + CHUNK_HEADER;
            long size = Integer.toUnsignedLong(bytes.getInt(chunk + 4));
            if (hasTag(file, chunk, "data")) {
                mendLengths(bytes, body, size);
                return;
            }
            if (size > file.length - body) {
                break;
            }
            if (hasTag(file, chunk, "fmt ") && size >= LEAST_FORMAT_CHUNK) {
                checkFrameSize(bytes, body);
            }
            chunk = body + (int) (size + size % 2);
        }
        throw new IOException("it is cut off before its first sample. Copy or export it again.");
    }

    static boolean hasTag(byte[] file, int offset, String tag) {
        return offset + tag.length() <= file.length
                && new String(file, offset, tag.length(), StandardCharsets.ISO_8859_1).equals(tag);
    }

    private static void mendLengths(ByteBuffer bytes, int body, long size) throws IOException {
        int present = bytes.limit() - body;
        long riffEnd = CHUNK_HEADER + Integer.toUnsignedLong(bytes.getInt(4));
        if (size >= LEAST_PLACEHOLDER || (size == 0 && riffEnd != bytes.limit())) {
            bytes.putInt(body - 4, present);
        } else if (size > present) {
            throw new IOException("it is cut off after " + present + " of its " + size
                    + " bytes of samples. Copy or export it again.");
        }
        bytes.putInt(4, bytes.limit() - CHUNK_HEADER);
    }

    /** Java Sound ignores the frame size of plain PCM, and would play padded samples as noise. */
    private static void checkFrameSize(ByteBuffer bytes, int body) throws IOException {
        int channels = bytes.getShort(body + 2);
        int frameSize = bytes.getShort(body + 12);
        int bits = bytes.getShort(body + 14);
        if (bytes.getShort(body) == PCM && bits == 24 && channels > 0 && frameSize == 4 * channels) {
            throw new IOException(
                    "its 24-bit samples are padded to 32 bits, and its header does not say on which side. Export it as plain 24-bit PCM.");
        }
    }
}
