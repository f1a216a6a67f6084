package et.sound;

/** Why a sound {@linkplain SoundFailed failed}. */
public enum PlaySoundErrorCode {
    /** No group has that name. */
    SOUND_GROUP_NOT_EXIST,
    /** The group was added with no agents. */
    SOUND_GROUP_HAS_NO_AGENT,
    /** The helper could not load the asset. */
    LOAD_ASSET_FAILURE,
    /** Every agent holds a sound that this one may not replace. */
    IGNORED_DUE_TO_LOW_PRIORITY,
    /** The agent's helper threw when told to play. */
    SET_SOUND_ASSET_FAILURE
}
