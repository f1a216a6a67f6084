package et.demo.tour;

import et.core.World;
import java.io.PrintStream;

/** Prints the story, with the world's time since the chapter began. */
final class Narrator {
    private final World world;
    private final PrintStream out;
    private long chapterStart;

    Narrator(World world, PrintStream out) {
        this.world = world;
        this.out = out;
    }

    void chapter(String title) {
        world.tick(); // Printing takes time, and now() moves only with a frame.
        chapterStart = world.now();
        out.printf("%n%s%n", title);
    }

    void note(String line) {
        out.println("   " + line);
    }

    void say(String line) {
        note(String.format("%4d ms  %s", world.now() - chapterStart, line));
    }
}
