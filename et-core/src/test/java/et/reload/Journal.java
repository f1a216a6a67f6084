package et.reload;

import et.core.WorldSingleton;
import java.util.ArrayList;
import java.util.List;

/** What the code of every version has done, in order. */
@WorldSingleton
public class Journal {
    private final List<String> lines = new ArrayList<>();

    public void add(String line) {
        lines.add(line);
    }

    /** The lines since the last call. */
    public List<String> take() {
        List<String> taken = List.copyOf(lines);
        lines.clear();
        return taken;
    }
}
