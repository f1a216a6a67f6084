package et.reload;

import et.core.Entity;

public class Unit extends Entity {
    public String name = "unit";
}
