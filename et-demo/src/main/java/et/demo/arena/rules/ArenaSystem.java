package et.demo.arena.rules;

import et.demo.aoi.Grid;
import et.demo.arena.Arena;
import et.demo.arena.Spawn;
import et.system.AwakeSystem2;
import et.system.ObjectSystem;
import et.timer.TimerComponent;
import java.util.SplittableRandom;

@ObjectSystem
final class ArenaSystem implements AwakeSystem2<Arena, Integer, Long> {
    /** Bots that entered in one frame would all take their steps in the same frames. */
    private static final long ENTRY_MILLIS = 1000;

    @Override
    public void awake(Arena self, Integer bots, Long seed) {
        self.side = Math.sqrt(bots * Arena.SQUARE_METRES_PER_BOT);
        self.random = new SplittableRandom(seed);
        self.scene().addComponent(Grid.class);
        for (int number = 1; number <= bots; number++) {
            TimerComponent.of(self)
                    .publishAfter(ENTRY_MILLIS * number / bots, self.scene(), new Spawn("bot-" + number));
        }
    }
}
