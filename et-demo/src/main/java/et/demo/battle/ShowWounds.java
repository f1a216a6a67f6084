package et.demo.battle;

import static et.reactive.EntityMatcher.allOf;

import et.core.Entity;
import et.reactive.ReactiveSystem;
import et.reactive.Trigger;
import et.system.WorldSystem;
import java.util.List;

/** Redraws a health bar once a frame, however many blows landed. */
@WorldSystem(order = 1)
final class ShowWounds extends ReactiveSystem {
    private final Story story;

    ShowWounds(Story story) {
        this.story = story;
    }

    @Override
    protected List<Trigger> triggers() {
        return List.of(allOf(Wounded.class).andNoneOf(Dead.class).added());
    }

    @Override
    protected void execute(List<Entity> wounded) {
        for (Entity entity : wounded) {
            var fighter = (Fighter) entity;
            story.tell(fighter.world(), "  view: " + fighter.name() + " has " + fighter.hp() + " hp");
        }
    }
}
