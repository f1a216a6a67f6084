package et.sound;

import org.jspecify.annotations.Nullable;

/**
 * A sound will never start.
 *
 * @param message names the asset and says what went wrong
 * @param cause what the helper threw, or null if a rule refused the sound
 */
public record SoundFailed(
        int serialId,
        String assetName,
        String groupName,
        PlaySoundErrorCode errorCode,
        String message,
        @Nullable Throwable cause)
        implements SoundEvent {}
