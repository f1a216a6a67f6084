package et.support;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.slf4j.LoggerFactory;

/** Takes what a class or package logs at a level or above, on any thread. Register it as an extension of a test. */
public final class CapturedLog implements BeforeEachCallback, AfterEachCallback {
    private final List<ILoggingEvent> events = new CopyOnWriteArrayList<>();
    private final AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            events.add(event);
        }
    };
    private final Logger logger;
    private final Level least;
    private Level usual;

    public CapturedLog(Class<?> source, Level least) {
        this(source.getName(), least);
    }

    public CapturedLog(String source, Level least) {
        this.logger = (Logger) LoggerFactory.getLogger(source);
        this.least = least;
    }

    /** The warnings and errors of one action. */
    public static List<String> during(Class<?> source, Runnable action) {
        var log = new CapturedLog(source, Level.WARN);
        log.start();
        try {
            action.run();
        } finally {
            log.stop();
        }
        return log.lines();
    }

    public List<ILoggingEvent> events() {
        return List.copyOf(events);
    }

    public List<String> lines() {
        return events.stream().map(ILoggingEvent::getFormattedMessage).toList();
    }

    /** The messages of the exceptions that were logged. */
    public List<String> causes() {
        return events.stream()
                .filter(event -> event.getThrowableProxy() != null)
                .map(event -> event.getThrowableProxy().getMessage())
                .toList();
    }

    /** Drops everything for the rest of the test. */
    public void silence() {
        logger.setLevel(Level.OFF);
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        start();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        stop();
    }

    private void start() {
        usual = logger.getLevel();
        appender.start();
        logger.addAppender(appender);
        logger.setAdditive(false);
        logger.setLevel(least);
    }

    private void stop() {
        logger.setLevel(usual);
        logger.setAdditive(true);
        logger.detachAppender(appender);
    }
}
