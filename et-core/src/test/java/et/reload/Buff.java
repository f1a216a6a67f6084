package et.reload;

import et.core.Entity;

public class Buff extends Entity {}
