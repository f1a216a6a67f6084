package et.demo.battle;

import et.core.ComponentOf;
import et.core.Entity;

/** Marks a fighter who was hurt in this frame. */
@ComponentOf(Fighter.class)
final class Wounded extends Entity {}
