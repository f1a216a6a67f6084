package et.startup;

import static org.assertj.core.api.Assertions.assertThat;

import et.core.Scene;
import et.core.World;
import et.core.WorldSingleton;
import et.entity.Journal;
import et.entity.Node;
import et.event.AEvent;
import et.event.Event;
import et.event.EventSystem;
import et.system.AwakeSystem1;
import et.system.ExecuteSystem;
import et.system.LoadSystem;
import et.system.ObjectSystem;
import et.system.UpdateSystem;
import et.system.WorldSystem;
import et.timer.CoroutineLock;
import et.timer.TimerComponent;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class InjectionTest extends Starting {
    @WorldSingleton
    static final class Ledger {}

    @Event
    static final class Needy extends Signer {
        Needy(
                World world,
                EventSystem events,
                TimerComponent timers,
                CoroutineLock lock,
                Ledger ledger,
                Journal journal) {
            assertThat(events).isSameAs(EventSystem.of(world));
            assertThat(timers).isSameAs(TimerComponent.of(world));
            assertThat(lock).isSameAs(CoroutineLock.of(world));
            assertThat(ledger).isSameAs(world.singleton(Ledger.class));
            journal.note("made");
        }
    }

    @Event
    static final class Customer extends Signer {
        Customer(Journal journal, World world, Ledger ledger, CharSequence motto, int port) {
            journal.note(motto + ":" + port);
        }
    }

    @Event
    static final class Choosy extends Signer {
        Choosy(Journal journal) {
            journal.note("the wrong constructor");
        }

        private Choosy() {}
    }

    @Event
    static final class KotlinObject extends AEvent<Journal> {
        public static final KotlinObject INSTANCE = new KotlinObject();

        private KotlinObject() {}

        @Override
        protected void run(Scene scene, Journal journal) {
            journal.note(this == INSTANCE ? "the instance" : "a copy");
        }
    }

    /** Written as ET's singletons are. */
    @Event
    static final class SelfRegistering extends Signer {
        static SelfRegistering INSTANCE;

        SelfRegistering(Journal journal) {
            INSTANCE = this;
            journal.note("made");
        }
    }

    @Event
    static final class Namesake extends Signer {
        static final String INSTANCE = "eu-west";
    }

    @Event
    @ObjectSystem
    @WorldSystem
    static final class Versatile extends Signer implements UpdateSystem<Scene>, LoadSystem<Scene>, ExecuteSystem {
        int calls;

        Versatile(Journal journal) {
            journal.note("made");
        }

        @Override
        public void update(Scene self) {
            calls++;
        }

        @Override
        public void load(Scene self) {
            calls++;
        }

        @Override
        public void execute(World world) {
            calls++;
        }
    }

    @Event
    static final class Builds extends Signer {
        Builds(World world) {
            world.root().addChild(Node.class, "early");
        }
    }

    @Test
    void aConstructorIsGivenTheWorldItsModulesAndItsSingletons() {
        start(Needy.class);

        assertThat(journal.take()).containsExactly("made");
    }

    @Test
    void theResolverIsAskedForTheRestOnly() {
        var asked = new ArrayList<Class<?>>();

        start(builder(Customer.class).resolver(type -> {
            asked.add(type);
            return type == int.class ? (Object) 80 : "host";
        }));

        assertThat(asked).containsExactly(CharSequence.class, int.class);
        assertThat(journal.take()).containsExactly("host:80");
    }

    @Test
    void aSingletonGivenUnderAnInterfaceComesBeforeTheResolver() {
        start(builder(Customer.class).singleton(CharSequence.class, "given").resolver(type -> 80));

        assertThat(journal.take()).containsExactly("given:80");
    }

    @Test
    void ofSeveralConstructorsTheOneWithoutParametersIsUsed() {
        World world = start(Choosy.class);

        assertThat(journal.take()).isEmpty();
        assertThat(signatures(world)).containsExactly("Choosy");
    }

    @Test
    void aKotlinStyleInstanceIsUsedAsItIs() {
        assertThat(signatures(start(KotlinObject.class))).containsExactly("the instance");
    }

    @Test
    void anInstanceFieldThatIsNotFinalIsNoKotlinObjectSoEachWorldMakesItsOwn() {
        start(SelfRegistering.class);
        start(SelfRegistering.class);

        assertThat(journal.take()).containsExactly("made", "made");
    }

    @Test
    void anInstanceFieldOfAnotherTypeMeansNothing() {
        assertThat(signatures(start(Namesake.class))).containsExactly("Namesake");
    }

    @Test
    void aClassWithSeveralRolesHasOneInstance() {
        World world = start(Versatile.class);
        world.tick();
        world.load();
        world.root().publish(journal);

        assertThat(journal.take()).containsExactly("made", "Versatile");
        assertThat(world.singleton(Versatile.class).calls).isEqualTo(3);
    }

    @Test
    void aHandlerGivenAsASingletonIsUsedInsteadOfANewOne() {
        var given = new Versatile(new Journal());

        start(builder(Versatile.class).singleton(Versatile.class, given)).tick();

        assertThat(journal.take()).isEmpty();
        assertThat(given.calls).isEqualTo(2);
    }

    @Test
    void aConstructorMayCreateEntitiesWhoseSystemsComeLaterByName() {
        start(Builds.class, Late.class);

        assertThat(journal.take()).containsExactly("awake early");
    }

    @ObjectSystem
    record Late(Journal journal) implements AwakeSystem1<Node, String> {
        @Override
        public void awake(Node self, String name) {
            journal.note("awake " + name);
        }
    }
}
