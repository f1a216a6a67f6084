package et.demo.battle;

import et.core.World;
import et.core.WorldSingleton;
import et.event.EventSystem;
import et.rule.GameEvent;
import java.util.Random;

/** Deals damage, and announces it as game events that know nothing of who listens. */
@WorldSingleton
final class Combat {
    private static final long SEED = 7;
    private static final int NO_SKILL = 0;
    private static final int BOUNTY = 40;

    private final Random dice = new Random(SEED);
    private final World world;
    private final EventSystem events;
    private final Story story;

    Combat(World world, EventSystem events, Story story) {
        this.world = world;
        this.events = events;
        this.story = story;
    }

    void attack(Fighter attacker, Fighter target, int skillId) {
        boolean critical = dice.nextInt(4) == 0;
        long damage = (attacker.power() + dice.nextInt(10)) * (critical ? 2 : 1);
        var blow = new Blow(skillId, damage, critical);
        story.tell(world, attacker.name() + " hits " + target.name() + " for " + blow);
        land(attacker, target, blow);
        announce(EventType.HIT, attacker, blow);
    }

    /** A passive's blow is no hit, or a passive that strikes on every hit would set itself off. */
    void strike(Fighter attacker, Fighter target, long damage) {
        land(attacker, target, new Blow(NO_SKILL, damage, false));
    }

    private void land(Fighter attacker, Fighter target, Blow blow) {
        target.changeHp(-blow.damage());
        if (target.hp() == 0) {
            target.addComponent(Dead.class);
            story.tell(world, target.name() + " falls");
            announce(EventType.KILL, attacker, blow);
            if (target.hasComponent(Monster.class)) {
                target.publish(new Quests.GoldGained(BOUNTY));
            }
        } else {
            if (!target.hasComponent(Wounded.class)) {
                target.addComponent(Wounded.class);
            }
            announce(EventType.HURT, target, blow);
        }
    }

    private void announce(EventType type, Fighter subject, Blow blow) {
        subject.publish(events.acquire(GameEvent.class)
                .route(type.id(), blow.skillId(), subject.id())
                .set(Facts.SKILL, blow.skillId())
                .set(Facts.DAMAGE, blow.damage())
                .set(Facts.CRITICAL, blow.critical() ? 1 : 0));
    }

    private record Blow(int skillId, long damage, boolean critical) {
        @Override
        public String toString() {
            return damage + " with skill " + skillId + (critical ? ", critical" : "");
        }
    }
}
