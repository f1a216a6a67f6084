package et.sound;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One call of {@code playSound}, from the request to its last event. */
final class Sound {
    final int serialId;
    final String assetName;
    final String groupName;

    /** The instance id of the scene that hears its events: an id, so that a sound keeps no dead scene alive. */
    final long sceneId;

    /** Completed when the sound is over, which frees its owner's hold on it. */
    final CompletableFuture<@Nullable Void> over = new CompletableFuture<>();

    PlaySoundParams params;

    /** Null while it loads. */
    @Nullable
    SoundAgent agent;

    /** What must go back to the helper when it is over. */
    @Nullable
    Object asset;

    boolean paused;
    boolean stopping;

    Sound(int serialId, String assetName, String groupName, PlaySoundParams params, long sceneId) {
        this.serialId = serialId;
        this.assetName = assetName;
        this.groupName = groupName;
        this.params = params;
        this.sceneId = sceneId;
    }
}
