package et.demo.server;

import et.demo.Demo;
import et.demo.DemoProgram;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Scripted clients play on a {@link GameServer}. Each line of the story begins with the thread that told it. */
@Demo(
        name = "server",
        summary = "A TCP server on loopback: two worlds, a slow store and a shutdown that saves everyone")
public final class ServerDemo implements DemoProgram {
    @Override
    public void run(List<String> args, PrintStream out) throws IOException {
        if (!args.isEmpty()) {
            throw new IllegalArgumentException("server takes no arguments, but was given " + args + ".");
        }
        var story = new Story(out);
        var store = new Store();
        try (var server = new GameServer(store, story);
                var ada = new Client(server.address());
                var adaAgain = new Client(server.address());
                var bob = new Client(server.address());
                var cyd = new Client(server.address())) {
            story.tell("ada hears " + ada.logIn("ada"));
            story.tell("ada loots 30 and hears " + ada.ask("LOOT 30"));
            story.tell("ada quits and hears " + ada.ask("QUIT"));
            story.tell("ada is straight back and hears " + adaAgain.logIn("ada"));
            story.tell("ada loots 12 and hears " + adaAgain.ask("LOOT 12"));

            var recovery = new CompletableFuture<Boolean>();
            store.stallUntil(recovery);
            story.tell("the store stalls; bob hears " + bob.ask("LOGIN bob") + " and gives up");
            bob.drop();
            recovery.complete(true);

            story.tell("cyd hears " + cyd.logIn("cyd"));
            story.tell("cyd loots 7 and hears " + cyd.ask("LOOT 7"));
            story.tell("the server shuts down with ada and cyd online");
            server.shutDown();
            story.tell("the store holds " + store);
        }
    }
}
