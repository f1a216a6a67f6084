package et.sound;

import java.io.IOException;

/** Where a mixer's frames go. */
interface Output {
    /** Tells that the world's clock has moved on by so many frames. */
    void advance(long frames) throws IOException;

    default void close() throws IOException {}
}
