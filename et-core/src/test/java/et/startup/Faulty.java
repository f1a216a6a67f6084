package et.startup;

import et.core.Entity;
import et.core.Scene;
import et.core.World;
import et.core.WorldSingleton;
import et.entity.Journal;
import et.event.AEvent;
import et.event.AInvokeHandler;
import et.event.Event;
import et.event.Invoke;
import et.startup.Starting.Signer;
import et.system.DestroySystem;
import et.system.ObjectSystem;
import et.system.UpdateSystem;
import et.system.WorldSystem;
import java.io.IOException;
import java.util.List;
import java.util.Random;

/** One mistake to a class. */
@SuppressWarnings("rawtypes")
final class Faulty {
    private Faulty() {}

    abstract static class Deaf<E> extends AEvent<E> {
        @Override
        protected void run(Scene scene, E event) {}
    }

    abstract static class Idle<A> extends AInvokeHandler<A> {
        @Override
        protected void handle(A args) {}
    }

    interface Still<T extends Entity> extends UpdateSystem<T> {
        @Override
        default void update(T self) {}
    }

    @Event
    static final class NoEvent {}

    @Invoke
    static final class NoInvoke {}

    @ObjectSystem
    static final class NoObjectSystem {}

    @WorldSystem
    static final class NoWorldSystem {}

    @Event
    abstract static class Abstract extends Signer {}

    @ObjectSystem
    interface Interface extends Still<Scene> {}

    @ObjectSystem
    enum Enumerated implements Still<Scene> {
        ONE
    }

    @Event
    static final class Raw extends AEvent {
        @Override
        protected void run(Scene scene, Object event) {}
    }

    @Event
    static final class RawMiddle extends Deaf {}

    @Invoke
    static final class RawInvoke extends Idle {}

    @ObjectSystem
    static final class RawSystem implements Still {}

    @Event
    static final class OfList extends Deaf<List<Integer>> {}

    @Event
    static final class OfRawList extends Deaf<List> {}

    @Invoke
    static final class InvokeOfList extends Idle<List<Integer>> {}

    @Event
    static final class Open<E extends Number & Comparable<E>> extends Deaf<E> {}

    @ObjectSystem
    static final class OpenSystem<U extends Scene> implements Still<U> {}

    @Invoke(7)
    static final class Burn extends Idle<String> {}

    @Invoke(7)
    static final class Poison extends Idle<String> {}

    @Invoke(7)
    static final class OtherArgument extends Idle<Integer> {}

    @Event
    static final class Ambiguous extends Signer {
        Ambiguous(World world) {}

        Ambiguous(Journal journal) {}
    }

    @Event
    static final class Unserved extends Signer {
        Unserved(Random dice) {}
    }

    @Event
    final class Inner extends Signer {}

    @ObjectSystem
    record UnservedForAll(Random dice) implements DestroySystem<Entity> {
        @Override
        public void destroy(Entity self) {}
    }

    @WorldSingleton
    record Hen(Egg egg) {}

    @WorldSingleton
    record Egg(Hen hen) {}

    @Event
    static final class Farmer extends Signer {
        Farmer(Hen hen) {}
    }

    @Event
    static final class Throwing extends Signer {
        Throwing() throws IOException {
            throw new IOException("no table");
        }
    }

    @Event
    static final class ThrowingToo extends Signer {
        ThrowingToo() {
            throw new ArithmeticException("no luck");
        }
    }

    @Event
    static final class BadStatic extends Signer {
        static final int PORT = Integer.parseInt("eighty");
    }

    @Event
    static final class NullInstance extends Signer {
        static final NullInstance INSTANCE = null;
    }
}
