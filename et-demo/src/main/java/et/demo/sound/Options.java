package et.demo.sound;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The command line: where to render, or null to play aloud, and the files to play, or none for the scene. */
record Options(@Nullable String out, List<String> files) {
    static Options parse(List<String> args) {
        String out = null;
        var files = new ArrayList<String>();
        for (Iterator<String> rest = args.iterator(); rest.hasNext(); ) {
            String arg = rest.next();
            if (arg.equals("--out") || arg.startsWith("--out=")) {
                if (out != null) {
                    throw new IllegalArgumentException("--out is given twice. Name one file.");
                }
                out = arg.equals("--out") && rest.hasNext() ? rest.next() : arg.replaceFirst("--out=?", "");
                if (out.isBlank() || out.startsWith("--")) {
                    throw new IllegalArgumentException("--out has no file after it. Name the WAV file to write.");
                }
            } else if (arg.startsWith("-")) {
                throw new IllegalArgumentException("There is no option " + arg + ". The only one is --out.");
            } else if (arg.isBlank()) {
                throw new IllegalArgumentException("An argument is blank. Name a WAV file, or leave it out.");
            } else {
                files.add(arg);
            }
        }
        return new Options(out, List.copyOf(files));
    }
}
