package et.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.scan.Catalog;
import et.scan.ConfigurationException;
import java.util.List;
import org.junit.jupiter.api.Test;

class InvokeTest extends EventFixture {
    interface Asset {}

    interface Cached {}

    static class Sprite implements Asset {}

    static class Icon extends Sprite implements Cached {}

    record Price(int amount) {}

    @Invoke
    static class RunTask extends AInvokeHandler<Runnable> {
        @Override
        protected void handle(Runnable task) {
            task.run();
        }
    }

    @Invoke(1)
    static class Doubled extends AInvokeFunction<Price, Integer> {
        @Override
        protected Integer handle(Price price) {
            return Math.multiplyExact(price.amount(), 2);
        }
    }

    @Invoke(2)
    static class Offers extends AInvokeFunction<Price, List<String>> {
        @Override
        protected List<String> handle(Price price) {
            return price.amount() == 0 ? null : List.of("sword");
        }
    }

    @Invoke(3)
    static class Counter extends AInvokeFunction<Price, Integer> {
        private int calls;

        @Override
        protected Integer handle(Price price) {
            return ++calls;
        }
    }

    abstract static class Named<A> extends AInvokeFunction<A, String> {
        @Override
        protected String handle(A args) {
            return getClass().getSimpleName();
        }
    }

    @Invoke(1)
    static class ForAsset extends Named<Asset> {}

    @Invoke(1)
    static class ForCached extends Named<Cached> {}

    @Invoke(1)
    static class ForIcon extends Named<Icon> {}

    @Invoke(1)
    static class ForSprite extends Named<Sprite> {}

    @Invoke(1)
    static class ForSpriteToo extends Named<Sprite> {}

    @Invoke(-7)
    static class Negative extends Named<Asset> {}

    @Test
    void theDefaultIdIsZeroAndTheHandlerRunsInsideTheCall() {
        start(RunTask.class);

        invokeTask(() -> log.add("ran"));

        assertThat(log).containsExactly("ran");
    }

    @Test
    void theIdAndTheClassOfTheArgumentsChooseTheHandler() {
        start(Doubled.class, Offers.class, ForSprite.class, Negative.class);

        for (int round = 0; round < 2; round++) {
            assertThat(events.invoke(1, new Price(21), Integer.class)).isEqualTo(42);
            assertThat(events.invoke(2, new Price(21), Object.class)).isEqualTo(List.of("sword"));
            assertThat(events.invoke(1, new Sprite(), String.class)).isEqualTo("ForSprite");
            assertThat(events.invoke(-7, new Sprite(), String.class)).isEqualTo("Negative");
        }
    }

    @Test
    void aResultMayBeAskedForAsAPrimitiveOrASupertypeAndMayBeNull() {
        start(Doubled.class, Offers.class);

        assertThat(events.invoke(1, new Price(1), int.class)).isEqualTo(2);
        assertThat(events.invoke(1, new Price(1), Number.class)).isEqualTo(2);
        assertThat((Object) events.invoke(2, new Price(0), List.class)).isNull();
    }

    @Test
    void eachWorldHasOneInstanceOfAHandler() {
        for (int round = 0; round < 2; round++) {
            start(Counter.class);

            assertThat(events.invoke(3, new Price(0), Integer.class)).isEqualTo(1);
            assertThat(events.invoke(3, new Price(0), Integer.class)).isEqualTo(2);
        }
    }

    @Test
    void theNearestSupertypeAnswers() {
        start(ForAsset.class, ForSprite.class);

        assertThat(events.invoke(1, new Icon(), String.class)).isEqualTo("ForSprite");
        assertThat(events.invoke(1, new Asset() {}, String.class)).isEqualTo("ForAsset");
    }

    @Test
    void twoUnrelatedSupertypesAreAmbiguousUnlessTheClassHasItsOwnHandler() {
        start(ForCached.class, ForSprite.class);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.invoke(1, new Icon(), String.class))
                .withMessageContainingAll(
                        ForCached.class.getName(), ForSprite.class.getName(), Icon.class.getName(), "another id");

        start(ForCached.class, ForSprite.class, ForIcon.class);
        assertThat(events.invoke(1, new Icon(), String.class)).isEqualTo("ForIcon");
    }

    @Test
    void anUnknownIdIsRefusedWithTheIdsThatExist() {
        start(ForSprite.class, Negative.class, Offers.class);
        events.invoke(1, new Sprite(), String.class);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.invoke(2, new Sprite(), String.class))
                .withMessageContainingAll(Sprite.class.getName(), "@Invoke(2)", "[-7, 1]", "scanned");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.invoke(1, "text"))
                .withMessageContainingAll("java.lang.String", "[]");
    }

    @Test
    void twoHandlersForOneClassAndIdFailTheStart() {
        assertThatThrownBy(() -> start(ForSprite.class, ForSpriteToo.class))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(
                        ForSprite.class.getName() + " and " + ForSpriteToo.class.getName(), "@Invoke(1)");
    }

    @Test
    void theWrongKindOfResultIsRefusedBeforeTheHandlerRuns() {
        start(RunTask.class, Counter.class);
        Runnable task = () -> log.add("ran");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.invoke(0, task, String.class))
                .withMessageContainingAll(RunTask.class.getName(), "no result", "invoke(id, args)");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.invoke(3, new Price(0), String.class))
                .withMessageContainingAll(Counter.class.getName(), "not a java.lang.String", "Integer.class");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.invoke(3, new Price(0)))
                .withMessageContainingAll("not nothing", "Integer.class");

        assertThat(log).isEmpty();
        assertThat(events.invoke(3, new Price(0), Integer.class)).isEqualTo(1);
    }

    @Test
    void nullsAreRefused() {
        start(Doubled.class);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.invoke(1, null))
                .withMessageContaining("args");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.invoke(1, null, Integer.class))
                .withMessageContaining("args");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.invoke(1, new Price(1), null))
                .withMessageContaining("resultType");
    }

    @Test
    void whatAHandlerThrowsReachesTheCallerAndIsNoFailure() {
        start(RunTask.class, Doubled.class);

        assertThatThrownBy(() -> invokeTask(() -> fails().accept(null))).isSameAs(boom);
        assertThatThrownBy(() -> events.invoke(1, new Price(Integer.MAX_VALUE), Integer.class))
                .isInstanceOf(ArithmeticException.class);

        world.close();
        assertThat(root.isDisposed()).isTrue();
    }

    @Test
    void invokesAreNoEventsAndDoNotCountAgainstTheDepthLimit() {
        start(builder(RunTask.class).maxPublishDepth(1));
        events.subscribe(Object.class, event -> log.add(event.toString()));

        invokeTask(() -> invokeTask(() -> publish("event")));

        assertThat(log).containsExactly("event");
    }

    @Test
    void aCloseInsideAHandlerWaitsForTheCallToReturn() {
        start(RunTask.class);

        invokeTask(() -> {
            world.close();
            assertThat(root.isDisposed()).isFalse();
        });

        assertThat(root.isDisposed()).isTrue();
    }

    @Test
    void afterAReloadTheNewHandlerAnswers() {
        start(ForAsset.class);
        events.invoke(1, new Sprite(), String.class);

        world.reload(Catalog.of(ForSprite.class)).join();

        assertThat(events.invoke(1, new Sprite(), String.class)).isEqualTo("ForSprite");
    }

    private void invokeTask(Runnable task) {
        events.invoke(0, task);
    }
}
