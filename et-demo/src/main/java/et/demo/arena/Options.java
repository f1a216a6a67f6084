package et.demo.arena;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** The command line. Port 0 lets the system choose. */
record Options(int bots, int port, int seconds) {
    private static final List<String> NAMES = List.of("--bots", "--port", "--seconds");

    /** About twice what a bot holds, which leaves the collector room to work. */
    private static final long HEAP_BYTES_PER_BOT = 2500;

    static Options parse(List<String> args) {
        Map<String, String> given = new HashMap<>();
        for (Iterator<String> rest = args.iterator(); rest.hasNext(); ) {
            String[] parts = rest.next().split("=", 2);
            String name = parts[0];
            if (!NAMES.contains(name)) {
                throw new IllegalArgumentException(
                        "There is no option \"" + name + "\". Use " + String.join(", ", NAMES) + ".");
            }
            String value = parts.length == 2 ? parts[1] : rest.hasNext() ? rest.next() : "";
            if (value.isBlank() || value.startsWith("--")) {
                throw new IllegalArgumentException(name + " has no value. Put a number after it.");
            }
            if (given.put(name, value) != null) {
                throw new IllegalArgumentException(name + " is given twice. Give it once.");
            }
        }
        return new Options(
                fitting(number(given, "--bots", 2000, 1, Integer.MAX_VALUE)),
                number(given, "--port", 0, 0, 65_535),
                number(given, "--seconds", 60, 1, Integer.MAX_VALUE));
    }

    private static int number(Map<String, String> given, String name, int byDefault, int least, int most) {
        String text = given.get(name);
        if (text == null) {
            return byDefault;
        }
        long value = text.matches("[0-9]{1,18}") ? Long.parseLong(text) : -1;
        if (value < least || value > most) {
            throw new IllegalArgumentException(
                    name + " is \"" + text + "\". Pass a whole number from " + least + " to " + most + ".");
        }
        return (int) value;
    }

    private static int fitting(int bots) {
        long heap = Runtime.getRuntime().maxMemory();
        if (bots > heap / HEAP_BYTES_PER_BOT) {
            throw new IllegalArgumentException("--bots is " + bots + ", but a heap of " + (heap >> 20) + " MB holds "
                    + heap / HEAP_BYTES_PER_BOT + ". Ask for fewer, or raise -Xmx.");
        }
        return bots;
    }
}
