package et.demo.session;

import static org.assertj.core.api.Assertions.assertThat;

import et.testing.TestWorld;
import et.timer.TimerComponent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SessionTest {
    private final TestWorld test = TestWorld.scan("et.demo.session");
    private final Session session = test.root().addChild(Session.class, "ada");

    @AfterEach
    void closeWorld() {
        test.close();
    }

    @Test
    void aSilentSessionIsDroppedAtItsDeadlineAndNoSooner() {
        test.advance(AcceptTimeout.MILLIS - 1);
        assertThat(session.isDisposed()).isFalse();

        test.advance(1);
        assertThat(session.isDisposed()).isTrue();
        assertThat(test.events(AcceptTimedOut.class)).containsExactly(new AcceptTimedOut(session));
    }

    @Test
    void aSessionThatLogsInAtTheLastMomentStays() {
        test.advance(AcceptTimeout.MILLIS - 1);
        session.logIn();
        session.logIn();

        test.advance(10_000);
        assertThat(session.isDisposed()).isFalse();
        assertThat(session.address()).isEqualTo("ada");
    }

    @Test
    void eachSessionHasItsOwnDeadline() {
        test.advance(200);
        Session later = test.root().addChild(Session.class, "bob");

        assertThat(test.advanceUntil(session::isDisposed, 1000)).isEqualTo(AcceptTimeout.MILLIS - 200);
        assertThat(test.advanceUntil(later::isDisposed, 1000)).isEqualTo(200);
    }

    @Test
    void aSessionThatHangsUpLeavesNoTimer() {
        session.dispose();

        assertThat(TimerComponent.of(test.world()).pending()).isZero();
    }
}
