package et.demo.server;

import java.io.PrintStream;

/** Prints what happens, and on which thread. */
record Story(PrintStream out) {
    void tell(String line) {
        out.println(String.format("%-5s %s", Thread.currentThread().getName(), line));
    }
}
