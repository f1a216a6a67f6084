package et.demo.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import et.event.EventSystem;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.net.Socket;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One client's socket. It reads and writes on threads of its own, so that no world ever waits for the network. */
final class Connection {
    record Opened(Connection connection) {}

    record Received(long connectionId, String line) {}

    record Lost(long connectionId) {}

    private static final int LONGEST_LINE = 200;
    private static final int MOST_UNSENT_LINES = 1000;

    private final long id;
    private final Socket socket;
    private final Gate gate;
    private final ExecutorService writer;

    Connection(long id, Socket socket, Gate gate) {
        this.id = id;
        this.socket = socket;
        this.gate = gate;
        var unsent = new ArrayBlockingQueue<Runnable>(MOST_UNSENT_LINES);
        ThreadFactory threads = writing -> new Thread(writing, "socket-" + id + "-out");
        writer = new ThreadPoolExecutor(1, 1, 0, MILLISECONDS, unsent, threads, (write, pool) -> {
            if (!pool.isShutdown()) {
                hangUp(); // The client does not read.
            }
        });
    }

    long id() {
        return id;
    }

    void open() {
        if (EventSystem.of(gate).tryPost(gate, new Opened(this))) {
            new Thread(this::read, "socket-" + id).start();
        } else {
            hangUp();
        }
    }

    /** Any thread may call this. After {@link #close} it does nothing. */
    void send(String line) {
        writer.execute(() -> {
            try {
                socket.getOutputStream().write((line + "\n").getBytes(UTF_8));
            } catch (IOException broken) {
                hangUp();
            }
        });
    }

    /** Hangs up once all that was sent has been written. */
    void close() {
        writer.execute(this::hangUp);
        writer.shutdown();
    }

    private void read() {
        try {
            Reader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            for (String line = nextLine(in); line != null; line = nextLine(in)) {
                post(new Received(id, line));
            }
        } catch (IOException broken) {
            hangUp();
        }
        post(new Lost(id));
    }

    /** A full inbox holds the reader back, and with it the client. A closing gate hangs up, which ends the wait. */
    private void post(Object event) {
        while (!EventSystem.of(gate).tryPost(gate, event) && !socket.isClosed()) {
            LockSupport.parkNanos(MILLISECONDS.toNanos(1));
        }
    }

    /** Null at the end of the stream, and for a line that is too long. */
    private static @Nullable String nextLine(Reader in) throws IOException {
        var line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0 || line.length() == LONGEST_LINE) {
                return null;
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }

    private void hangUp() {
        try {
            socket.close();
        } catch (IOException e) {
            // The socket is of no more use either way.
        }
    }
}
