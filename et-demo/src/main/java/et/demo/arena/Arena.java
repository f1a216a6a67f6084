package et.demo.arena;

import et.core.ComponentOf;
import et.core.Entity;
import et.core.World;
import et.demo.unit.MapScene;
import et.demo.unit.Position;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Fills its map with bots. Add it with their number and a seed. */
@ComponentOf(MapScene.class)
public final class Arena extends Entity {
    /** The map grows with the crowd, so that a bot has about as many neighbours however many there are. */
    public static final double SQUARE_METRES_PER_BOT = 100;

    public double side;
    public RandomGenerator random = new SplittableRandom();

    /** The packages that a world needs for an arena. */
    public static String[] packages() {
        return new String[] {"et.demo.unit", "et.demo.move", "et.demo.aoi", "et.demo.poison", "et.demo.arena"};
    }

    public static Arena open(World world, int bots, long seed) {
        return world.root().addChild(MapScene.class).addComponent(Arena.class, bots, seed);
    }

    public static Arena around(Entity entity) {
        return entity.scene().requireComponent(Arena.class);
    }

    public Position anyPoint() {
        return new Position(random.nextDouble(side), random.nextDouble(side));
    }

    public Skill anySkill() {
        return Skill.ALL.get(random.nextInt(Skill.ALL.size()));
    }

    /** A point of the map, at most {@code reach} away along each axis. */
    public Position pointNear(Position centre, double reach) {
        return new Position(near(centre.x(), reach), near(centre.y(), reach));
    }

    private double near(double centre, double reach) {
        return random.nextDouble(Math.max(0, centre - reach), Math.min(side, centre + reach));
    }
}
