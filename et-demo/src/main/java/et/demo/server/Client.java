package et.demo.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.SocketAddress;

/** The other end of a connection, for a script to drive. */
final class Client implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 30_000;

    private final Socket socket = new Socket();
    private final BufferedReader in;

    Client(SocketAddress server) throws IOException {
        socket.connect(server, PATIENCE_MILLIS);
        socket.setSoTimeout(PATIENCE_MILLIS);
        in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    }

    /** Sends a line, and returns the next one from the server. */
    String ask(String line) throws IOException {
        socket.getOutputStream().write((line + "\n").getBytes(UTF_8));
        return hear();
    }

    /** The next line from the server, or an empty one once it has hung up. */
    String hear() throws IOException {
        String line = in.readLine();
        return line == null ? "" : line;
    }

    String logIn(String name) throws IOException {
        String answer = ask("LOGIN " + name);
        return answer.equals("LOADING") ? hear() : answer;
    }

    /** Ends the stream without a QUIT, and waits until the server has noticed. */
    void drop() throws IOException {
        socket.shutdownOutput();
        hear();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
