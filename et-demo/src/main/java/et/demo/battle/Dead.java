package et.demo.battle;

import et.core.ComponentOf;
import et.core.Entity;

/** Marks a fighter who has fallen. */
@ComponentOf(Fighter.class)
final class Dead extends Entity {}
