package et.sound;

/** A sound has loaded and taken an agent. */
public record SoundStarted(int serialId, String assetName, String groupName) implements SoundEvent {}
