package et.demo.battle;

import et.core.ComponentOf;
import et.core.Entity;

/** Marks the knight's enemies. */
@ComponentOf(Fighter.class)
final class Monster extends Entity {}
