package et.demo.unit;

/** A point on a map, in metres. */
public record Position(double x, double y) {
    public double distanceTo(Position other) {
        double dx = other.x - x;
        double dy = other.y - y;
        return Math.sqrt(dx * dx + dy * dy);
    }

    /** The point this far along the way to the goal, or the goal itself if that is nearer. */
    public Position towards(Position goal, double step) {
        double distance = distanceTo(goal);
        return distance <= step
                ? goal
                : new Position(x + (goal.x - x) * step / distance, y + (goal.y - y) * step / distance);
    }

    @Override
    public String toString() {
        return "(" + Math.round(x) + ", " + Math.round(y) + ")";
    }
}
