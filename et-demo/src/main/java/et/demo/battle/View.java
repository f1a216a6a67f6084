package et.demo.battle;

import et.core.ComponentOf;
import et.core.Entity;

/** Stands for the sprite that a client would draw. */
@ComponentOf(Fighter.class)
final class View extends Entity {}
