package et.demo.server;

import et.core.Scene;
import et.event.AEvent;
import et.event.Event;
import java.util.Objects;

/** The map. The gate's messages keep their order, so a player has entered before it loots or is taken out. */
final class Meadow extends Scene {
    /** Carries a detached player, which the sender no longer touches. */
    record Enter(Player player) {}

    record Loot(long playerId, long gold) {}

    /** Disposes the player, and returns the gold to save. */
    long takeOut(long playerId) {
        Player player = player(this, playerId);
        player.dispose();
        return player.gold();
    }

    private static Player player(Scene meadow, long id) {
        return (Player) Objects.requireNonNull(meadow.getChild(id));
    }

    @Event(Meadow.class)
    static final class Admit extends AEvent<Enter> {
        @Override
        protected void run(Scene meadow, Enter enter) {
            meadow.addChild(enter.player());
        }
    }

    @Event(Meadow.class)
    static final class Reward extends AEvent<Loot> {
        @Override
        protected void run(Scene meadow, Loot loot) {
            player(meadow, loot.playerId()).earn(loot.gold());
        }
    }
}
