package game.rules;

import et.core.Entity;

public final class Unit extends Entity {
    int hp = 100;
    int frames;

    public int hp() {
        return hp;
    }

    public int frames() {
        return frames;
    }
}
