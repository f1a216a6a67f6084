package et.demo.battle;

import static et.reactive.EntityMatcher.allOf;

import et.core.Entity;
import et.reactive.ReactiveSystem;
import et.reactive.Trigger;
import et.system.WorldSystem;
import java.util.List;

/** Takes the dead off the screen. Combat never has to know that there is one. */
@WorldSystem(order = 2)
final class RemoveViews extends ReactiveSystem {
    private final Story story;

    RemoveViews(Story story) {
        this.story = story;
    }

    @Override
    protected List<Trigger> triggers() {
        return List.of(allOf(Dead.class, View.class).added());
    }

    @Override
    protected void execute(List<Entity> fallen) {
        for (Entity fighter : fallen) {
            fighter.removeComponent(View.class);
            story.tell(fighter.world(), "  view: " + ((Fighter) fighter).name() + " is removed");
        }
    }
}
