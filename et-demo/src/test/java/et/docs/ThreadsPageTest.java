package et.docs;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.Entity;
import et.core.Scene;
import et.core.World;
import et.event.EventSystem;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ThreadsPageTest {
    record Chat(String text) {}

    static final class Hero extends Entity {
        int guildId;
        String guildName = "";
    }

    static final class Database {
        final CompletableFuture<Integer> guildId = new CompletableFuture<>();
        final CompletableFuture<String> guildName = new CompletableFuture<>();

        CompletableFuture<Integer> guildOf(long heroId) {
            return guildId;
        }

        CompletableFuture<String> nameOf(int guild) {
            return guildName;
        }
    }

    @Test
    void anotherThreadReachesASpawnedWorldThroughItsInbox() {
        try (World world = Et.builder().spawn("map", 30)) {
            Scene root = world.root();
            EventSystem.of(world).post(root, new Chat("hello"));
            world.execute(() -> root.addChild(Hero.class));
            int heroes = world.submit(() -> world.instances(Hero.class).size()).join();

            assertThat(heroes).isOne();
        }
    }

    @Test
    void eachStepOfAChainIsAwaited() {
        try (World world = Et.builder().start()) {
            Hero hero = world.root().addChild(Hero.class);
            var database = new Database();

            world.observe(hero.await(database.guildOf(hero.id()))
                    .thenCompose(guildId -> {
                        hero.guildId = guildId;
                        return hero.await(database.nameOf(guildId));
                    })
                    .thenAccept(name -> hero.guildName = name));

            CompletableFuture.runAsync(() -> database.guildId.complete(7)).join();
            world.tick();
            CompletableFuture.runAsync(() -> database.guildName.complete("Owls"))
                    .join();
            assertThat(hero.guildName).isEmpty();
            world.tick();

            assertThat(hero.guildId).isEqualTo(7);
            assertThat(hero.guildName).isEqualTo("Owls");
        }
    }
}
