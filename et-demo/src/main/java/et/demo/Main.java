package et.demo;

import et.scan.Catalog;
import java.io.PrintStream;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs the demo that its first argument names, or the tour. */
public final class Main {
    private static final int BAD_USE = 2;

    private Main() {}

    public static void main(String[] args) throws Exception {
        int status = run(List.of(args), System.out, System.err);
        if (status != 0) {
            System.exit(status);
        }
    }

    static int run(List<String> args, PrintStream out, PrintStream err) throws Exception {
        Map<String, Class<?>> demos = new TreeMap<>();
        for (Class<?> type : Catalog.scan("et.demo").typesAnnotatedWith(Demo.class)) {
            demos.put(type.getAnnotation(Demo.class).name(), type);
        }
        if (args.contains("--help") || args.contains("-h")) {
            list(demos.values(), out);
            return 0;
        }
        String name = args.isEmpty() ? "tour" : args.get(0);
        Class<?> chosen = demos.get(name);
        if (chosen == null) {
            err.println("There is no demo called \"" + name + "\".");
            list(demos.values(), err);
            return BAD_USE;
        }
        DemoProgram program = (DemoProgram) chosen.getConstructor().newInstance();
        try {
            program.run(args.stream().skip(1).toList(), out);
            return 0;
        } catch (IllegalArgumentException e) {
            err.println(e.getMessage());
            err.println("Usage: " + usage(chosen));
            return BAD_USE;
        }
    }

    private static void list(Collection<Class<?>> demos, PrintStream out) {
        out.println("Pick one with: mvn -q -Pdemo -Ddemo.args=\"NAME ...\"");
        for (Class<?> type : demos) {
            out.println("  " + usage(type));
            out.println("      " + type.getAnnotation(Demo.class).summary());
        }
    }

    private static String usage(Class<?> type) {
        Demo demo = type.getAnnotation(Demo.class);
        return (demo.name() + " " + demo.usage()).strip();
    }
}
