package et.bench;

/** How long a JMH job runs. */
record Effort(int forks, int warmups, int iterations, int millis) {
    static final Effort TARGET = new Effort(2, 7, 6, 250);
    static final Effort OTHER = new Effort(1, 6, 5, 250);
}
