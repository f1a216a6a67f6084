package et.demo.arena;

import et.demo.unit.Unit;

/** A bot casts a skill at its foe. */
public record CastSkill(Unit caster, Unit target, Skill skill) {}
