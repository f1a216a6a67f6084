package et.sound;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.function.DoubleUnaryOperator;

/** Writes WAV files byte by byte, so that the decoder is not tested against its own encoder. */
record Wav(int rate, int bits, boolean floating, int channels, boolean extensible) {
    static final Wav PLAIN = new Wav(48_000, 16, false, 1, false);

    static DoubleUnaryOperator sine(double hertz, double level) {
        return time -> level * Math.sin(2 * Math.PI * hertz * time);
    }

    static byte[] riff(byte[]... chunks) {
        var body = new ByteArrayOutputStream();
        body.writeBytes("WAVE".getBytes(StandardCharsets.US_ASCII));
        for (byte[] chunk : chunks) {
            body.writeBytes(chunk);
        }
        return chunk("RIFF", body.toByteArray());
    }

    static byte[] chunk(String tag, byte[] body) {
        return buffer(8 + body.length + body.length % 2)
                .put(tag.getBytes(StandardCharsets.US_ASCII))
                .putInt(body.length)
                .put(body)
                .array();
    }

    static byte[] withInt(byte[] file, int offset, int value) {
        return buffer(file.length).put(file).putInt(offset, value).array();
    }

    /** With fewer waves than channels, the last is repeated. */
    byte[] of(double seconds, DoubleUnaryOperator... waves) {
        return riff(format(), data(seconds, waves));
    }

    byte[] format() {
        int tag = floating ? 3 : 1;
        ByteBuffer body = buffer(extensible ? 40 : 16);
        body.putShort((short) (extensible ? 0xFFFE : tag))
                .putShort((short) channels)
                .putInt(rate);
        body.putInt(rate * channels * bits / 8)
                .putShort((short) (channels * bits / 8))
                .putShort((short) bits);
        if (extensible) {
            body.putShort((short) 22).putShort((short) bits).putInt(channels == 1 ? 4 : 3);
            body.putInt(tag).put(HexFormat.of().parseHex("00001000800000aa00389b71"));
        }
        return chunk("fmt ", body.array());
    }

    byte[] data(double seconds, DoubleUnaryOperator... waves) {
        int frames = (int) Math.round(seconds * rate);
        ByteBuffer body = buffer(frames * channels * bits / 8);
        for (int frame = 0; frame < frames; frame++) {
            for (int channel = 0; channel < channels; channel++) {
                put(body, waves[Math.min(channel, waves.length - 1)].applyAsDouble((double) frame / rate));
            }
        }
        return chunk("data", body.array());
    }

    private void put(ByteBuffer body, double sample) {
        if (floating && bits == 64) {
            body.putDouble(sample);
        } else if (floating) {
            body.putFloat((float) sample);
        } else {
            long fullScale = 1L << (bits - 1);
            long value = Math.min(fullScale - 1, Math.round(sample * fullScale)) + (bits == 8 ? 128 : 0);
            for (int shift = 0; shift < bits; shift += 8) {
                body.put((byte) (value >> shift));
            }
        }
    }

    private static ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
