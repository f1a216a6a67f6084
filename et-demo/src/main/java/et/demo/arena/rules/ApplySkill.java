package et.demo.arena.rules;

import et.core.Entity;
import et.core.Scene;
import et.demo.arena.CastSkill;
import et.demo.arena.Frozen;
import et.demo.arena.Skill;
import et.demo.poison.Hit;
import et.demo.poison.Poison;
import et.demo.unit.MapScene;
import et.demo.unit.TimerIds;
import et.demo.unit.Unit;
import et.event.AEvent;
import et.event.Event;
import et.timer.TimerComponent;

@Event(MapScene.class)
final class ApplySkill extends AEvent<CastSkill> {
    private static final int POISON_DAMAGE = 3;
    private static final long POISON_MILLIS = 3000;
    private static final long FROZEN_MILLIS = 1000;

    @Override
    protected void run(Scene scene, CastSkill cast) {
        Unit target = cast.target();
        if (cast.skill() == Skill.VENOM && !target.hasComponent(Poison.class)) {
            endAfter(POISON_MILLIS, target.addComponent(Poison.class, POISON_DAMAGE));
        } else if (cast.skill() == Skill.FROST && !target.hasComponent(Frozen.class)) {
            endAfter(FROZEN_MILLIS, target.addComponent(Frozen.class));
        }
        scene.publish(new Hit(target, cast.skill().damage)); // Last, since it may dispose the target.
    }

    /** By invoke id: a lambda would keep this class, and its loader, alive after a reload. */
    private static void endAfter(long millis, Entity buff) {
        TimerComponent.of(buff).newDelayTimer(millis, TimerIds.BUFF_END, buff);
    }
}
