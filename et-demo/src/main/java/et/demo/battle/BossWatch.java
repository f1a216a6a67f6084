package et.demo.battle;

import et.core.World;
import et.event.EventSystem;
import et.rule.GameEvent;
import et.system.InitializeSystem;
import et.system.WorldSystem;

/** Listens to the boss by id, frames before there is a boss. */
@WorldSystem
final class BossWatch implements InitializeSystem {
    private final Story story;

    BossWatch(Story story) {
        this.story = story;
    }

    @Override
    public void initialize(World world) {
        story.tell(world, "The bard waits for news of id " + Rounds.BOSS_ID);
        EventSystem.of(world)
                .on(GameEvent.class)
                .subject(Rounds.BOSS_ID)
                .eventType(EventType.HURT.id())
                .once()
                .subscribe(event -> story.tell(world, "  bard: first blood, " + event.get(Facts.DAMAGE) + " damage!"));
    }
}
