package et.reload;

import et.pool.Poolable;

public class Hit implements Poolable {
    @Override
    public void clear() {}
}
