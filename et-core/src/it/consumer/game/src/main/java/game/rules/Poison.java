package game.rules;

import et.core.Entity;

public final class Poison extends Entity {
    int damage;
}
