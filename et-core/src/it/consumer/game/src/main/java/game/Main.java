package game;

import et.Et;
import et.core.ManualClock;
import et.core.World;
import game.rules.Poison;
import game.rules.Unit;

/** Poisons a unit, which takes an object system, a timer and an event handler, all found by a scan. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        var clock = new ManualClock(0);
        try (World world = Et.builder().scan("game.rules").clock(clock).start()) {
            play(world, clock);
        }
    }

    public static void play(World world, ManualClock clock) {
        Unit unit = world.root().addChild(Unit.class);
        unit.addComponent(Poison.class, 5);
        for (int second = 0; second < 3; second++) {
            clock.advance(1000);
            world.tick();
        }
        System.out.println("hp " + unit.hp() + " after " + unit.frames() + " frames");
    }
}
