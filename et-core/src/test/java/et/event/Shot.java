package et.event;

import et.pool.Poolable;

/** A poolable event that counts how often it has been cleared. */
class Shot implements Poolable {
    int damage;
    int clears;

    @Override
    public void clear() {
        damage = 0;
        clears++;
    }
}
