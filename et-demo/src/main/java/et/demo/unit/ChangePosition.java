package et.demo.unit;

/** A unit has moved. What that means depends on the scene that it is in. */
public record ChangePosition(Unit unit, Position from) {}
