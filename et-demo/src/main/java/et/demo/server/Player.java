package et.demo.server;

import et.core.Entity;
import et.system.DeserializeSystem;
import et.system.ObjectSystem;

/** Made at the gate, and played on the map. */
final class Player extends Entity {
    private final Connection connection;
    private final String name;
    private long gold;

    Player(Connection connection, String name, long gold) {
        this.connection = connection;
        this.name = name;
        this.gold = gold;
    }

    long gold() {
        return gold;
    }

    void earn(long amount) {
        gold += amount;
        connection.send("GOLD " + gold);
    }

    @ObjectSystem
    record Arrive(Story story) implements DeserializeSystem<Player> {
        @Override
        public void deserialize(Player self) {
            if (self.scene() instanceof Meadow) {
                story.tell(self.name + " arrives");
                self.connection.send("WELCOME " + self.name + " GOLD " + self.gold);
            }
        }
    }
}
