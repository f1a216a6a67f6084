package et.bench;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.WorldConfiguration;
import dev.dominion.ecs.api.Dominion;
import et.Et;
import et.core.Entity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Entities of eight kinds, and for each kind a system that adds its speed to its position in every frame. */
public interface Simulation {
    int KINDS = 8;

    /** Adds an entity whose speed is its kind's number plus one. */
    Mover add(int kind);

    void frame();

    void removeAll();

    default void close() {}

    /** A simulation of the eight generated kinds that start at {@code firstKind}. */
    static Simulation of(String library, int firstKind) {
        return switch (library) {
            case "et", "et-unwatched", "et-inspector", "et-recorder" -> new OfEt(library, firstKind);
            case "artemis" -> new OfArtemis(firstKind);
            case "dominion" -> new OfDominion(firstKind);
            case "floor" -> new ByHand(firstKind);
            default -> throw Verify.unknown(library);
        };
    }

    static <T> List<Class<? extends T>> kinds(String prefix, int firstKind, Class<T> base) {
        List<Class<? extends T>> kinds = new ArrayList<>();
        for (int kind = firstKind; kind < firstKind + KINDS; kind++) {
            kinds.add(Generated.type("kinds." + prefix + kind, base));
        }
        return kinds;
    }

    private static PlainMover plainMover(int kind) {
        PlainMover mover = Generated.create("kinds.PlainMover" + kind);
        mover.speed = kind + 1;
        return mover;
    }

    /** How far an entity has come. */
    interface Mover {
        int position();
    }

    /** The base of ET's generated kinds. */
    abstract class EtMover extends Entity implements Mover {
        public int position;
        public int speed;

        @Override
        public int position() {
            return position;
        }
    }

    /** The base of Artemis's generated kinds. */
    abstract class ArtemisMover extends Component implements Mover {
        public int position;
        public int speed;

        @Override
        public int position() {
            return position;
        }
    }

    /** The base of Dominion's and the floor's generated kinds. */
    abstract class PlainMover implements Mover {
        public int position;
        public int speed;

        @Override
        public int position() {
            return position;
        }
    }

    /** Children of one scene, with Update systems, on the default clock. */
    final class OfEt implements Simulation {
        private final Stage stage;
        private final List<Class<? extends EtMover>> kinds;

        OfEt(String variant, int firstKind) {
            kinds = kinds("EtMover", firstKind, EtMover.class);
            Class<?>[] systems = kinds("EtSystem", firstKind, Object.class).toArray(Class<?>[]::new);
            stage = new Stage(Et.builder().register(systems), variant);
        }

        @Override
        public Mover add(int kind) {
            return stage.scene.addChild(kinds.get(kind));
        }

        @Override
        public void frame() {
            stage.world.tick();
        }

        @Override
        public void removeAll() {
            stage.scene.children().forEach(Entity::dispose);
        }

        @Override
        public void close() {
            stage.close();
        }
    }

    /** Entities of one component each. */
    final class OfArtemis implements Simulation {
        private final com.artemis.World world;
        private final List<Class<? extends ArtemisMover>> kinds;
        private final int firstKind;

        OfArtemis(int firstKind) {
            this.firstKind = firstKind;
            kinds = kinds("ArtemisMover", firstKind, ArtemisMover.class);
            var configuration = new WorldConfiguration();
            kinds("ArtemisSystem", firstKind, BaseSystem.class).forEach(configuration::setSystem);
            world = new com.artemis.World(configuration);
        }

        @Override
        public Mover add(int kind) {
            ArtemisMover mover = world.getMapper(kinds.get(kind)).create(world.create());
            mover.speed = firstKind + kind + 1;
            return mover;
        }

        @Override
        public void frame() {
            world.process();
        }

        @Override
        public void removeAll() {
            var all = world.getAspectSubscriptionManager().get(Aspect.all()).getEntities();
            for (int i = 0; i < all.size(); i++) {
                world.delete(all.get(i));
            }
        }
    }

    /** Entities of one component each. The systems are called directly, which spares Dominion its scheduler. */
    final class OfDominion implements Simulation {
        private final Dominion dominion = newDominion();
        private final List<Consumer<Dominion>> systems = new ArrayList<>();
        private final int firstKind;

        OfDominion(int firstKind) {
            this.firstKind = firstKind;
            for (int kind = 0; kind < KINDS; kind++) {
                systems.add(Generated.create("kinds.DominionSystem" + (firstKind + kind)));
            }
        }

        static Dominion newDominion() {
            System.setProperty("dominion.show-banner", "false");
            return Dominion.create();
        }

        @Override
        public Mover add(int kind) {
            PlainMover mover = plainMover(firstKind + kind);
            dominion.createEntity(mover);
            return mover;
        }

        @Override
        public void frame() {
            for (int i = 0; i < KINDS; i++) {
                systems.get(i).accept(dominion);
            }
        }

        @Override
        public void removeAll() {
            dominion.findAllEntities().stream().toList().forEach(dominion::deleteEntity);
        }

        @Override
        public void close() {
            dominion.close();
        }
    }

    /** An array per kind. */
    final class ByHand implements Simulation {
        private final PlainMover[][] movers = new PlainMover[KINDS][16];
        private final int[] sizes = new int[KINDS];
        private final int firstKind;

        ByHand(int firstKind) {
            this.firstKind = firstKind;
        }

        @Override
        public Mover add(int kind) {
            if (sizes[kind] == movers[kind].length) {
                movers[kind] = Arrays.copyOf(movers[kind], 2 * sizes[kind]);
            }
            PlainMover mover = plainMover(firstKind + kind);
            movers[kind][sizes[kind]++] = mover;
            return mover;
        }

        @Override
        public void frame() {
            for (int kind = 0; kind < KINDS; kind++) {
                move(movers[kind], sizes[kind]);
            }
        }

        private static void move(PlainMover[] movers, int size) {
            for (int i = 0; i < size; i++) {
                movers[i].position += movers[i].speed;
            }
        }

        @Override
        public void removeAll() {
            Arrays.fill(sizes, 0);
        }
    }
}
