package et.demo.battle;

import et.core.World;
import java.io.PrintStream;

/** Prints what happens, and knows when nothing more will. */
final class Story {
    private final PrintStream out;
    private boolean over;

    Story(PrintStream out) {
        this.out = out;
    }

    void tell(World world, String line) {
        out.printf("frame %2s  %s%n", world.frame(), line);
    }

    void end() {
        over = true;
    }

    boolean isOver() {
        return over;
    }
}
