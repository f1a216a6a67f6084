package et.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import et.Et;
import et.core.ManualClock;
import et.core.World;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.StreamSupport;

/** A spawned world with an inspector, and a client for it. */
final class Inspected implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    record Answer(int status, String headers, String body) {
        JsonNode json() {
            try {
                return JSON.readTree(body);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        String error() {
            return json().get("error").asText();
        }
    }

    final World world;
    final Inspector inspector;

    Inspected(Class<?>... handlers) {
        world = Et.builder()
                .register(handlers)
                .clock(new ManualClock(0))
                .onFailure(failure -> {})
                .spawn("inspected", 500);
        inspector = Inspector.start(world, 0);
        run(() -> {}); // The task that attaches it has left the inbox now, and it sees every later frame whole.
    }

    <T> T onWorld(Callable<T> task) {
        return world.submit(task).orTimeout(30, TimeUnit.SECONDS).join();
    }

    void run(Runnable task) {
        CompletableFuture.runAsync(task, world).orTimeout(30, TimeUnit.SECONDS).join();
    }

    JsonNode get(String path) {
        Answer answer = ask("GET", path);
        assertThat(answer.status()).as(answer.body()).isEqualTo(200);
        return answer.json();
    }

    JsonNode post(String path) {
        Answer answer = ask("POST", path);
        assertThat(answer.status()).as(answer.body()).isEqualTo(200);
        return answer.json();
    }

    JsonNode getWhen(String path, Predicate<JsonNode> condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
        JsonNode answer = get(path);
        while (!condition.test(answer)) {
            assertThat(deadline - System.nanoTime()).as("still %s", answer).isPositive();
            answer = get(path);
        }
        return answer;
    }

    long frame() {
        return get("/api/status").get("frame").asLong();
    }

    Answer ask(String method, String path) {
        return ask(inspector.uri(), method, path);
    }

    static Answer ask(URI uri, String method, String path) {
        return send(
                uri,
                method + " " + path + (path.contains("?") ? "&" : "?") + uri.getQuery(),
                "Host: " + uri.getAuthority());
    }

    /** Uses a plain socket, because the JDK's clients do not let a caller choose the Host header. */
    static Answer send(URI uri, String methodAndTarget, String... headers) {
        try (var socket = new Socket(uri.getHost(), uri.getPort())) {
            socket.setSoTimeout(30_000);
            String request = methodAndTarget + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));
            String[] parts = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Answer(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<JsonNode> list(JsonNode array) {
        return StreamSupport.stream(array.spliterator(), false).toList();
    }

    static JsonNode named(JsonNode array, String name) {
        return list(array).stream()
                .filter(element -> element.get("name").asText().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + name + " in " + array));
    }

    @Override
    public void close() {
        world.close();
    }
}
