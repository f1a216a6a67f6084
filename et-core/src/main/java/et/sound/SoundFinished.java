package et.sound;

/** A sound is over. One that was stopped while loading finishes without having started. */
public record SoundFinished(int serialId, String assetName, String groupName, Reason reason) implements SoundEvent {
    /** Why a sound is over. */
    public enum Reason {
        /** It played to its end. */
        COMPLETED,
        /** It was stopped, or its owner was disposed or detached. */
        STOPPED,
        /** Another sound took its agent. */
        REPLACED
    }
}
