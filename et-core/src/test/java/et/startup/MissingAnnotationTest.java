package et.startup;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import et.core.Scene;
import et.core.World;
import et.core.WorldSingleton;
import et.entity.Node;
import et.event.Event;
import et.support.CapturedLog;
import et.system.ExecuteSystem;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MissingAnnotationTest extends Starting {

    @RegisterExtension
    final CapturedLog log = new CapturedLog("et", Level.WARN);

    static final class Hears extends Signer {}

    static final class Answers extends Faulty.Idle<String> {}

    static final class Updates implements Faulty.Still<Scene> {}

    static class Executes implements ExecuteSystem {
        @Override
        public void execute(World world) {}
    }

    @WorldSingleton
    static final class Lazy extends Executes {}

    @Event
    static class Annotated extends Signer {}

    static final class Heir extends Annotated {}

    @Test
    void aConcreteHandlerWithoutItsAnnotationIsWarnedOfAndNeverRuns() {
        World world = start(Hears.class, Answers.class, Updates.class, Executes.class);

        assertThat(warnings())
                .containsExactlyInAnyOrder(
                        warning(Hears.class, "Event"),
                        warning(Answers.class, "Invoke"),
                        warning(Updates.class, "ObjectSystem"),
                        warning(Executes.class, "WorldSystem"));
        assertThat(signatures(world)).isEmpty();
    }

    @Test
    void theAnnotationIsNotInherited() {
        assertThat(signatures(start(Annotated.class, Heir.class))).containsExactly("Annotated");
        assertThat(warnings()).containsExactly(warning(Heir.class, "Event"));
    }

    @Test
    void classesThatNeedNoAnnotationDrawNoWarning() {
        class Local extends Signer {}
        Class<?> anonymous = new Signer() {}.getClass();

        start(builder(Signer.class, Faulty.Still.class, Local.class, anonymous, Lazy.class, Executes.class, Node.class)
                .singleton(Executes.class, new Executes()));

        assertThat(warnings()).isEmpty();
    }

    private static String warning(Class<?> culprit, String annotation) {
        return culprit.getName() + " is a handler but has no @" + annotation
                + ", so it never runs. Add the annotation, or make the class abstract.";
    }

    private List<String> warnings() {
        return log.events().stream()
                .filter(line -> line.getLevel() == Level.WARN)
                .map(ILoggingEvent::getFormattedMessage)
                .toList();
    }
}
