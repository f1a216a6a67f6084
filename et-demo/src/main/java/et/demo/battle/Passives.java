package et.demo.battle;

import et.core.WorldSingleton;
import et.event.EventSystem;
import et.reactive.Group;
import et.rule.GameEvent;

/** Turns each row of the skill table into a listener. */
@WorldSingleton
final class Passives {
    private final SkillTable table;
    private final EventSystem events;
    private final Combat combat;
    private final Story story;

    Passives(SkillTable table, EventSystem events, Combat combat, Story story) {
        this.table = table;
        this.events = events;
        this.combat = combat;
        this.story = story;
    }

    void grant(Fighter owner, Group enemies) {
        for (Passive passive : table.passives()) {
            // The keys find the listener in an index, so the condition sees only events that might fit.
            events.on(GameEvent.class)
                    .eventType(passive.event().id())
                    .childType(passive.skillId())
                    .subject(owner.id())
                    .filter(passive.condition().with(owner.stats()))
                    .owner(owner)
                    .subscribe(event -> apply(passive, owner, enemies));
        }
    }

    private void apply(Passive passive, Fighter owner, Group enemies) {
        int amount = passive.amount();
        switch (passive.effect()) {
            case HEAL -> {
                owner.changeHp(amount);
                story.tell(owner.world(), "  passive: " + owner.name() + " heals " + amount);
            }
            case EMPOWER -> {
                owner.empower(amount);
                story.tell(owner.world(), "  passive: " + owner.name() + " gains " + amount + " power");
            }
            case STRIKE -> {
                if (enemies.size() > 0) {
                    var target = (Fighter) enemies.iterator().next();
                    story.tell(owner.world(), "  passive: " + target.name() + " is struck for " + amount);
                    combat.strike(owner, target, amount);
                }
            }
        }
    }
}
