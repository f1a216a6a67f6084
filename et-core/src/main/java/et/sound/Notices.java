package et.sound;

import et.core.Scene;
import et.core.World;
import et.event.EventSystem;
import et.event.Subscription;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds sound events for a quiet point in the frame. So a caller always has a serial id before anyone hears of it, and
 * a handler, which may play or stop anything, never sees a sound half moved.
 */
final class Notices {
    private static final Logger LOG = LoggerFactory.getLogger(SoundManager.class);
    private static final int MOST_WARNINGS = 100;

    private record Notice(long sceneId, SoundEvent event) {}

    private final World world;
    private final EventSystem events;
    private final Queue<Notice> waiting = new ArrayDeque<>();
    private final Set<String> warnings = new HashSet<>();

    Notices(World world, EventSystem events) {
        this.world = world;
        this.events = events;
    }

    void add(Sound sound, SoundEvent event) {
        waiting.add(new Notice(sound.sceneId, event));
    }

    /** Not those that the handlers add, or one that retries every failure would hold the frame for ever. */
    void publish() {
        for (int left = waiting.size(); left > 0; left--) {
            Notice notice = waiting.remove();
            Scene scene = world.find(notice.sceneId()) instanceof Scene found ? found : world.root();
            if (notice.event() instanceof SoundFailed failed
                    && failed.errorCode() != PlaySoundErrorCode.IGNORED_DUE_TO_LOW_PRIORITY) {
                publishOrWarn(scene, failed);
            } else {
                events.publish(scene, notice.event());
            }
        }
    }

    void clear() {
        waiting.clear();
    }

    /** A misspelt name must not pass in silence, nor fill the log at every footstep. */
    private void publishOrWarn(Scene scene, SoundFailed failed) {
        Subscription unheard = events.onUnhandled(event -> {
            if (failed.equals(event) && warnings.size() < MOST_WARNINGS && warnings.add(failed.message())) {
                LOG.warn("{} Listen for SoundFailed to handle this yourself.", failed.message());
            }
        });
        try (unheard) {
            events.publish(scene, failed);
        }
    }
}
