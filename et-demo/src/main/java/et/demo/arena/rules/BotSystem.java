package et.demo.arena.rules;

import et.demo.arena.Arena;
import et.demo.arena.Bot;
import et.demo.arena.CastSkill;
import et.demo.arena.Skill;
import et.demo.unit.Unit;
import et.system.AwakeSystem;
import et.system.ObjectSystem;
import et.system.UpdateSystem;

@ObjectSystem
final class BotSystem implements AwakeSystem<Bot>, UpdateSystem<Bot> {
    @Override
    public void awake(Bot self) {
        self.nextSkill = Arena.around(self).anySkill();
        Wander.setOut(self.parent(Unit.class));
    }

    @Override
    public void update(Bot self) {
        self.chargedMillis += self.world().deltaMillis();
        Skill skill = self.nextSkill;
        Unit foe = self.foe();
        if (foe != null && self.chargedMillis >= skill.chargeMillis) {
            self.chargedMillis = 0;
            self.nextSkill = Arena.around(self).anySkill();
            self.publish(new CastSkill(self.parent(Unit.class), foe, skill));
        }
    }
}
