package et.bench;

import java.util.LinkedHashMap;
import java.util.Map;

/** One thing to measure: a JMH benchmark with its parameters, or a {@link Probe}. */
sealed interface Job {
    /** Names the job in the saved results. */
    String key();

    String unit();

    /**
     * @param items what JMH's score is divided by, to give the cost of one item
     * @param warmups how many times the usual warm-up it needs to settle
     */
    record Jmh(String benchmark, Map<String, String> parameters, int items, int threads, int warmups) implements Job {
        /** The parameters after the library are pairs of a name and a value. */
        static Jmh of(Class<? extends Timed> type, String method, String library, Object... pairs) {
            Map<String, String> parameters = new LinkedHashMap<>();
            parameters.put("library", library);
            for (int i = 0; i < pairs.length; i += 2) {
                parameters.put(pairs[i].toString(), pairs[i + 1].toString());
            }
            return new Jmh(type.getSimpleName() + "." + method, parameters, 1, 1, 1);
        }

        Jmh perItem(int count) {
            return new Jmh(benchmark, parameters, count, threads, warmups);
        }

        Jmh onThreads(int count) {
            return new Jmh(benchmark, parameters, items, count, warmups);
        }

        Jmh warmingLonger(int times) {
            return new Jmh(benchmark, parameters, items, threads, times);
        }

        @Override
        public String key() {
            return benchmark + " " + parameters + (threads > 1 ? " on " + threads + " threads" : "");
        }

        @Override
        public String unit() {
            return "ns";
        }
    }

    /** A probe, run in each of several fresh JVMs. */
    record Fresh(String probe, String library, int size, int jvms, String unit) implements Job {
        @Override
        public String key() {
            return probe + " " + library + " " + size;
        }
    }
}
