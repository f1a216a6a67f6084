package et.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.scan.Catalog;
import et.scan.ConfigurationException;
import et.timer.TimerComponent;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class EventPolicyTest extends EventFixture {
    @EventPolicy(allowNoHandler = false)
    interface Required {}

    record Order() implements Required {}

    @EventPolicy
    record Hint() implements Required {}

    @EventPolicy(allowMultiHandler = false)
    record Sole(int eventType, long subjectId) implements Routed {}

    @EventPolicy(allowDuplicateHandler = false)
    record Distinct(long subjectId) implements Routed {}

    @Event(MapScene.class)
    static class TakeOrder extends Scripted<Order> {}

    @Event
    static class Chief extends Scripted<Sole> {}

    @Event(MapScene.class)
    static class Rival extends Scripted<Sole> {}

    @Event(eventType = 1)
    static class Specialist extends Scripted<Sole> {}

    @Event
    static class One extends Scripted<Distinct> {}

    @Event
    static class Two extends Scripted<Distinct> {}

    @Event
    static class Subscriber extends Scripted<Ping> {
        Subscriber(EventSystem events, EventFixture test) {
            events.subscribe(Sole.class, test.logs("from constructor"));
        }
    }

    @Test
    void anEventThatNeedsAHandlerThrowsWhereItHasNone() {
        start(builder(TakeOrder.class).maxPublishDepth(1));

        assertThatIllegalStateException()
                .isThrownBy(() -> publish(new Order()))
                .withMessageContainingAll(Order.class.getName(), "Scene#" + root.id(), "allowNoHandler");
        assertThatIllegalStateException().isThrownBy(() -> events.publishAsync(root, new Order()));
        assertThat(heard(root.addChild(MapScene.class), new Order())).containsExactly("TakeOrder");
    }

    @Test
    void aQueuedEventThatLacksItsHandlerIsAFailure() {
        start();
        events.post(root, new Order());
        TimerComponent.of(world).publishAfter(1, root, new Order());

        advance(1);

        assertThat(takeFailures()).hasSize(2).allSatisfy(failure -> {
            assertThat(failure.subject()).isEqualTo(new Order());
            assertThat(failure.cause()).hasMessageContaining("reached no handler");
        });
    }

    @Test
    void aListenerCountsAsAHandlerOnlyIfItRunsAndOnUnhandledNeverDoes() {
        start();
        events.on(Order.class).filter(order -> false).subscribe(logs("filtered"));
        events.onUnhandled(logs("unhandled"));

        assertThatIllegalStateException().isThrownBy(() -> publish(new Order()));
        assertThat(log).containsExactly("unhandled");

        events.subscribe(Required.class, logs("listener"));
        assertThat(heard(new Order())).containsExactly("listener");
    }

    @Test
    void theNearestPolicyHolds() {
        start();
        assertThat(heard(new Hint())).isEmpty();

        Consumer<Object> listener = logs("listener");
        events.subscribe(Hint.class, listener);
        events.subscribe(Hint.class, listener);
        assertThat(heard(new Hint())).hasSize(2);
    }

    @Test
    void aSecondAnnotatedHandlerFailsTheStartWhateverItsScene() {
        assertThatThrownBy(() -> start(Chief.class, Rival.class))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(
                        Chief.class.getName(), Rival.class.getName(), Sole.class.getName(), "allowMultiHandler");
    }

    @Test
    void aSecondListenerIsRefusedUntilTheFirstHasEnded() {
        start();
        Subscription first = events.on(Sole.class).subject(7).subscribe(logs("first"));
        var second = events.on(Sole.class).subject(7);

        assertThatIllegalStateException()
                .isThrownBy(() -> second.subscribe(logs("refused")))
                .withMessageContainingAll("EventFixture::lambda", Sole.class.getName() + " subject=7", "no second");
        assertThatIllegalStateException().isThrownBy(second::next);
        assertThat(heard(new Sole(0, 7))).containsExactly("first");

        first.close();
        second.subscribe(logs("second"));
        assertThat(heard(new Sole(0, 7))).containsExactly("second");
    }

    @Test
    void aListenerBesideAnAnnotatedHandlerIsRefused() {
        start(Chief.class);

        assertThatIllegalStateException()
                .isThrownBy(() -> events.subscribe(Sole.class, logs("refused")))
                .withMessageContaining(Chief.class.getName());
    }

    @Test
    void aConstructorsListenerBesideAnAnnotatedHandlerFailsTheStart() {
        assertThatThrownBy(() -> start(Chief.class, Subscriber.class))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(Chief.class.getName(), "@EventPolicy");
    }

    @Test
    void handlersForOtherKeysOrASupertypeAreNoRivals() {
        start(Chief.class, Specialist.class);
        events.on(Sole.class).subject(7).subscribe(logs("subject"));
        events.subscribe(Object.class, logs("object"));

        assertThat(heard(new Sole(1, 7))).containsExactly("Chief", "Specialist", "subject", "object");
    }

    @Test
    void aOnceListenerHasMadeRoomByTheTimeItRuns() {
        start();
        events.on(Sole.class).once().subscribe(sole -> events.subscribe(Sole.class, logs("successor")));
        publish(new Sole(0, 0));

        assertThat(heard(new Sole(0, 0))).containsExactly("successor");
    }

    @Test
    void aDuplicateIsTheSameListenerForTheSameKeys() {
        start(One.class, Two.class);
        Consumer<Object> listener = logs("listener");
        events.subscribe(Distinct.class, listener);
        events.subscribe(Distinct.class, logs("another"));
        events.on(Distinct.class).subject(7).subscribe(listener);

        assertThatIllegalStateException()
                .isThrownBy(() -> events.subscribe(Distinct.class, listener))
                .withMessageContainingAll(Distinct.class.getName(), "no duplicate");
        assertThat(heard(new Distinct(7))).containsExactly("One", "Two", "listener", "another", "listener");
    }

    @Test
    void aReloadMayReplaceTheOnlyHandlerOrAConstructorsListener() {
        start(Chief.class);

        world.reload(Catalog.of(Subscriber.class)).join();
        world.reload(Catalog.of(Subscriber.class)).join();
        assertThat(heard(new Sole(0, 0))).containsExactly("from constructor");

        world.reload(Catalog.of(Chief.class)).join();
        assertThat(heard(new Sole(0, 0))).containsExactly("Chief");
    }

    @Test
    void aReloadCannotPutAHandlerBesideALastingListener() {
        start();
        events.subscribe(Sole.class, logs("lasting"));

        assertThatThrownBy(() -> world.reload(Catalog.of(Chief.class)).join())
                .hasMessageContaining("allows one handler");
        assertThatThrownBy(() -> world.reload(Catalog.of(Subscriber.class)).join())
                .hasMessageContaining("no second");
        assertThat(heard(new Sole(0, 0))).containsExactly("lasting");
    }
}
