package et.demo;

import java.io.PrintStream;
import java.util.List;

/** A demo: a public class with a {@link Demo} annotation and a constructor without parameters. */
public interface DemoProgram {
    /**
     * Runs to its end, telling its story on {@code out}.
     *
     * @throws IllegalArgumentException if the arguments are wrong; the launcher prints the message and the usage
     */
    void run(List<String> args, PrintStream out) throws Exception;
}
